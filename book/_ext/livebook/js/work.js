// The buttons that take the reader's work out of the browser, or clear it.
import { strToU8, zipSync } from "fflate";

import { button, download, make } from "./dom.js";
import * as store from "./store.js";

/** At the foot of a lesson, `cells` are its own. Elsewhere the buttons are for every lesson. */
export function mountWork(root, site, cells) {
  const { lesson } = root.dataset;
  const said = make("p", { role: "status" });

  // The editors come first, because a browser may have refused to store what they hold.
  const codeOf = (key) => cells.find((cell) => cell.key === key)?.code ?? store.load(key).code;

  async function save(write) {
    try {
      const response = await fetch(`${site.root}notebooks/all.json?v=${site.stamp}`);
      if (!response.ok) throw new Error(`status ${response.status}`);
      const lessons = Object.entries(await response.json());
      write(Object.fromEntries(lessons.map(([slug, each]) => [`${slug}.ipynb`, filledIn(each, codeOf)])));
      said.textContent = "";
    } catch (error) {
      said.textContent = `The notebooks could not be fetched (${error.message}). Your work is still here.`;
    }
  }
  const saveOne = (files) => download(`${lesson}.ipynb`, files[`${lesson}.ipynb`]);
  const saveAll = (files) => download("off-by-a-little.zip", zipSync(files));

  const scope = lesson ? "this lesson" : "every lesson";
  function clear() {
    if (!confirm(`Delete your answers, edits and passes for ${scope} from this browser?`)) return;
    for (const cell of cells) cell.forget();
    const isHere = (key) => key.startsWith(`cell:${lesson}:`) || cells.some((cell) => cell.key === key);
    if (!lesson) store.savePlace({});
    store.clear(store.storedIds().filter((key) => !lesson || isHere(key)));
    said.textContent = "Cleared.";
  }
  store.changes.addEventListener("change", () => (said.textContent = ""));

  root.append(
    make(
      "div",
      { class: "live-controls" },
      lesson ? button("Download my work", () => save(saveOne), "live-primary") : "",
      button("Download all lessons as a zip", () => save(saveAll)),
      button(`Clear my answers to ${scope}`, clear),
    ),
    said,
  );
}

/** The bytes of a lesson's notebook, with the reader's code in it. */
function filledIn({ notebook, cells }, codeOf) {
  for (const cell of cells) {
    const code = codeOf(cell.key) ?? cell.starter;
    if (code !== cell.starter) notebook.cells[cell.index].source = withCheck(code, cell);
  }
  return strToU8(`${JSON.stringify(notebook, null, 1)}\n`);
}

/** As on the page, an answer that ends in its own check needs no other. */
function withCheck(code, { exercise, call }) {
  const lastStatement = code.split(/^(?=[^\s#)\]}])/m).at(-1);
  const hasCheck = new RegExp(`^course\\.check\\(\\s*["']${exercise}["']`).test(lastStatement);
  return !exercise || hasCheck ? code : `${code.trimEnd()}\n\n\n${call}`;
}
