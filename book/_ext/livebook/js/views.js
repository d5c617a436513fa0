// The views that views.py worked out at build time. They answer a drag without Python.
import { gunzipSync, strFromU8 } from "fflate";

import { fromBase64 } from "./dom.js";

const keyOf = (state) => JSON.stringify(Object.entries(state).sort());

/** Returns a function from a state to its view, or to undefined if that was not worked out. */
export function unpackViews(packed) {
  let pieces, byState;
  return (state) => {
    if (!byState) {
      const data = JSON.parse(strFromU8(gunzipSync(fromBase64(packed))));
      pieces = data.pieces;
      byState = new Map(data.views.map(([each, numbers]) => [keyOf(each), numbers]));
    }
    const numbers = byState.get(keyOf(state));
    return numbers && JSON.parse(numbers.map((number) => pieces[number]).join(""));
  };
}
