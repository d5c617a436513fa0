import { fitStills, mount, reveal } from "spanlib-explorer"; // the module that JupyterLab shows; see bundle.py

import { make } from "./dom.js";
import { unpackViews } from "./views.js";

/**
 * Put the live explorer in place of its still picture, which returns if it needs Python and Python
 * fails. Returns `change(fields)`, and `refresh()` for when the reader has checked a new function.
 */
export function mountExplorer(root, python) {
  const { explorer: id, views } = root.dataset;
  const view = JSON.parse(root.dataset.view);
  const picture = root.querySelector(".spanlib-explorer");
  const live = make("div", { class: "live-widget" });
  const workedOut = views ? unpackViews(views) : () => undefined;

  async function ask(state, change) {
    const known = workedOut({ ...state, ...change });
    if (known) return known;
    const reply = await python.ask({ action: "step", explorer: id, state, change });
    if (!reply.view) throw new Error(reply.error);
    return reply.view;
  }

  if (picture) picture.replaceWith(live);
  else root.prepend(live);
  const explorer = mount(live, view, ask);
  // A question or a worked example holds all that it can show, and so may a small figure.
  if (view.menu || "complete" in root.dataset) return explorer;

  root.append(make("p", { class: "live-python" }));
  python.start();
  let hasStarted = false;
  function followPython() {
    if (python.state === "failed") {
      hasStarted = false;
      if (picture) live.replaceWith(picture);
    } else if (python.state === "ready" && !hasStarted && root.isConnected) {
      hasStarted = true;
      picture?.replaceWith(live);
      // This also imports the lesson, so that the reader's first move is as quick as the rest.
      explorer.refresh();
    }
  }
  python.addEventListener("change", followPython);
  followPython();
  return explorer;
}

// As soon as a still picture has a width, it is scaled to fit, or else opens on its span.
const opening = new ResizeObserver((entries) => {
  for (const { target } of entries.filter(({ target }) => target.clientWidth)) {
    opening.unobserve(target);
    if (!target.closest(".spanlib-live")) fitStills([target]);
    reveal(target, target.dataset.span.split(" ").map(Number));
    delete target.dataset.span;
  }
});
function watchPictures() {
  for (const scroller of document.querySelectorAll(".spanlib-scroller[data-span]")) {
    opening.observe(scroller);
  }
}
new MutationObserver(watchPictures).observe(document.documentElement, { childList: true, subtree: true });
watchPictures();
