// The buttons that take the reader's work out of the browser, bring it back, or clear it.
import { strFromU8, unzipSync, zipSync } from "fflate";

import { button, download, make } from "./dom.js";
import { fromNotebook, keptKeys, toNotebook } from "./notebooks.js";
import * as store from "./store.js";

const MOST_MEGABYTES = 50; // every lesson, with all its outputs, is a small part of this
const NOTEBOOK = /(^|\/)[^./][^/]*\.ipynb$/i; // macOS adds a hidden ._NAME for each file in a zip

const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;
const numbersOf = (work) => [...new Set(work.map(({ slug }) => slug.slice(0, 2)))].sort();
const inLessons = (work) => `lesson${numbersOf(work).length > 1 ? "s" : ""} ${numbersOf(work).join(", ")}`;

/** At the foot of a lesson, `cells` are its own. Elsewhere the buttons are for every lesson. */
export function mountWork(root, site, cells) {
  const { lesson } = root.dataset;
  const said = make("p", { role: "status" });
  const cellAt = (key) => cells.find((cell) => cell.key === key);
  // The editors come first, because a browser may have refused to store what they hold.
  const workAt = (key) => cellAt(key)?.work ?? store.load(key);

  /** Give `action` the lessons, and show what it returns or why it failed. */
  async function withLessons(action) {
    try {
      const response = await fetch(`${site.root}notebooks/all.json?v=${site.stamp}`).catch(() => null);
      if (!response?.ok) throw new Error("The lessons could not be fetched. Go online, and try again.");
      said.textContent = (await action(await response.json())) ?? "";
    } catch (error) {
      said.textContent = `${error.message} Your work here is as it was.`;
    }
  }

  const bytesOf = (lessons, slug) => toNotebook(slug, lessons[slug], workAt, store.storedIds());
  const saveOne = (lessons) => download(`${lesson}.ipynb`, bytesOf(lessons, lesson));
  function saveAll(lessons) {
    const files = Object.keys(lessons).sort().map((slug) => [`${slug}.ipynb`, bytesOf(lessons, slug)]);
    download("off-by-a-little.zip", zipSync(Object.fromEntries(files)));
  }

  async function open(files, lessons) {
    const notebooks = (await Promise.all(files.map(notebooksIn))).flat();
    const found = notebooks.flatMap(([name, notebook]) => fromNotebook(name, notebook, lessons));
    if (!found.length) return "That holds no answers or edits, so nothing was changed.";
    if (found.some((one) => found.some((other) => one.key === other.key && one.code !== other.code))) {
      throw new Error("Those files hold two versions of one lesson. Open one at a time.");
    }
    const differs = ({ key, code, starter }) =>
      ![undefined, starter?.trim(), code.trim()].includes(workAt(key).code?.trim());
    const clashes = found.filter(differs);
    const question =
      `This browser has different work in ${count(clashes.length, "cell")} of ${inLessons(clashes)}. ` +
      "Replace it with the file's? Cancel keeps it, and restores only the rest.";
    const left = clashes.length && !confirm(question) ? clashes : [];
    const taken = found.filter((each) => !left.includes(each));

    const problems = taken.map((each) => store.save(each.key, each));
    store.announceReplaced(taken.map(({ key }) => key));
    for (const { key, code } of taken) cellAt(key)?.write(code); // in case storage refused
    const restored = taken.filter(({ key }, n) => !problems[n] || cellAt(key));
    return [
      restored.length ? `Restored ${count(restored.length, "cell")} in ${inLessons(restored)}. Nothing was run.` : "",
      left.length ? `Kept what was here in ${count(left.length, "cell")}.` : "",
      ...new Set(problems),
    ].join(" ");
  }
  const picker = make("input", { type: "file", multiple: "", accept: ".ipynb,.zip" });
  picker.addEventListener("change", () => {
    const files = [...picker.files];
    picker.value = ""; // so that the same file can be chosen again
    if (files.length) withLessons((lessons) => open(files, lessons));
  });

  const scope = lesson ? "this lesson" : "every lesson";
  function clear() {
    if (!confirm(`Delete your answers, edits and passes for ${scope} from this browser?`)) return;
    for (const cell of cells) cell.forget();
    if (!lesson) store.savePlace({});
    store.clear(store.storedIds().filter((key) => !lesson || key.startsWith(`cell:${lesson}:`) || cellAt(key)));
    said.textContent = "Cleared.";
  }
  store.changes.addEventListener("change", () => (said.textContent = ""));

  root.append(
    make(
      "div",
      { class: "live-controls" },
      lesson ? button("Download my work", () => withLessons(saveOne)) : "",
      button("Download all lessons as a zip", () => withLessons(saveAll)),
      make("label", { class: "live-button live-picker" }, "Open my work", picker),
      button(`Clear my answers to ${scope}`, clear, "live-link"),
    ),
    said,
  );
  if (lesson) showKept(root, lesson, cells);
}

/** `[name, notebook]` for a notebook, or for each one in a zip. */
async function notebooksIn(file) {
  let size = file.size;
  function refuseIfLarge() {
    if (size > MOST_MEGABYTES * 1e6) throw new Error(`${file.name} holds more than ${MOST_MEGABYTES} MB.`);
  }
  refuseIfLarge();
  const bytes = new Uint8Array(await file.arrayBuffer());
  function filter({ name, originalSize }) {
    if (!NOTEBOOK.test(name) || name.includes(".ipynb_checkpoints/")) return false;
    size += originalSize;
    return size <= MOST_MEGABYTES * 1e6;
  }
  let notebooks;
  try {
    const files = Object.entries(/\.zip$/i.test(file.name) ? unzipSync(bytes, { filter }) : { [file.name]: bytes });
    notebooks = files.map(([name, content]) => [name, JSON.parse(strFromU8(content))]);
  } catch {
    throw new Error(`${file.name} is damaged, or is neither a notebook nor a zip of notebooks.`);
  }
  refuseIfLarge();
  return notebooks;
}

/** Edits to cells that the lesson no longer has, and cells that the reader added in a notebook. */
function showKept(root, lesson, cells) {
  const box = root.appendChild(make("div", { class: "live-kept", id: "kept-cells" }));
  const pointer = make("a", { href: "#kept-cells" }, "Your earlier edits");
  document.querySelector(".live-links").append(pointer);

  function shown(key) {
    const { code, problem } = store.load(key);
    const remove = () => confirm("Delete this code from this browser?") && store.clear([key]);
    return [make("pre", {}, code ?? problem), button("Delete", remove, "live-link")];
  }
  function refresh() {
    const keys = keptKeys(lesson, cells, store.storedIds());
    box.hidden = pointer.hidden = !keys.length;
    box.replaceChildren(
      make("p", { class: "live-title" }, "Your earlier edits"),
      make("p", {}, "This edition of the lesson has no cell for this code. It is kept here, and in your download."),
      ...keys.flatMap(shown),
    );
  }
  refresh();
  store.changes.addEventListener("change", refresh);
}
