// The reader's work as notebooks, and back again. `lessons` is all.json, which downloads.py writes.
import { sha256 } from "@noble/hashes/sha2.js"; // the browser's own is missing over plain HTTP
import { bytesToHex } from "@noble/hashes/utils.js";
import { strToU8 } from "fflate";

const MARK_VERSION = 1;
const KEPT_HEADING =
  "### Your cells that have no place in this edition\n\n" +
  "They are raw cells, so that they do not run unless you make them code cells.";
const LAST_STATEMENT = /^(?=[^\s#)\]}])/m;
const CHECK = /^course\.check\(\s*["']([\w-]+)["']/gm;

const digestOf = (source) => bytesToHex(sha256(strToU8(source))).slice(0, 12);
const sourceOf = (cell) => [cell.source ?? ""].flat().join("");
const checkedIn = (source) => [...source.matchAll(CHECK)].at(-1)?.[1];

/** The keys among `keys` that belong to a lesson, but to none of its `cells`. */
export const keptKeys = (slug, cells, keys) =>
  keys.filter((key) => key.startsWith(`cell:${slug}:`) && !cells.some((cell) => cell.key === key)).sort();

/** The bytes of a lesson's notebook, with the reader's work in it. `workAt(key)` is as in store.js. */
export function toNotebook(slug, { notebook, cells }, workAt, keys) {
  for (const cell of cells) {
    const { code = cell.starter, passed, passedCode } = workAt(cell.key);
    const written = notebook.cells[cell.index];
    if (code !== cell.starter) written.source = withCheck(code, cell);
    if (passed) Object.assign(written.metadata.spanlib, { passed, passed_code: passedCode });
  }
  const kept = keptKeys(slug, cells, keys).filter((key) => workAt(key).code !== undefined);
  if (kept.length) notebook.cells.push({ cell_type: "markdown", id: "kept", metadata: {}, source: KEPT_HEADING });
  kept.forEach((key, n) =>
    notebook.cells.push({ cell_type: "raw", id: `kept-${n}`, metadata: { spanlib: { key } }, source: workAt(key).code }),
  );
  return strToU8(`${JSON.stringify(notebook, null, 1)}\n`);
}

/** As on the page, an answer that ends in its own check needs no other. */
function withCheck(code, { exercise, call }) {
  const hasCheck = checkedIn(code.split(LAST_STATEMENT).at(-1)) === exercise;
  return !exercise || hasCheck ? code : `${code.trimEnd()}\n\n\n${call}`;
}

/** What the reader wrote in a notebook of any edition, as `{slug, key, starter, code, ...}`. */
export function fromNotebook(name, notebook, lessons) {
  if (!Array.isArray(notebook?.cells)) throw new Error(`${name} is not a notebook.`);
  if (notebook.metadata?.spanlib?.version > MARK_VERSION) {
    throw new Error(`${name} comes from a newer edition of the course than this one.`);
  }
  const slug = lessonOf(notebook, lessons);
  if (!slug) throw new Error(`${name} is not one of this course's lessons.`);
  const { cells, unmarked, notebook: fresh } = lessons[slug];
  const marksById = new Map(fresh.cells.map(({ id, metadata }) => [id, metadata.spanlib]));
  const originals = new Set([...Object.values(unmarked).flat(), ...[...marksById.values()].map((mark) => mark?.digest)]);

  /** The key of the cell that this one began as, if that can be told. */
  function placeOf(written, source) {
    const marked = written.metadata?.spanlib?.key;
    const isHere = (key) => cells.some((cell) => cell.key === key) || String(key).startsWith(`cell:${slug}:`);
    const earlier = unmarked[written.id] && `cell:${slug}:${unmarked[written.id][0]}:1`;
    const checked = written.cell_type === "code" ? checkedIn(source) : undefined;
    return [checked, marked, earlier, marksById.get(written.id)?.key].find(isHere);
  }

  const found = new Map();
  // From the last, since in a notebook the last answer to an exercise is the one that counts.
  for (const written of notebook.cells.toReversed()) {
    const mark = written.metadata?.spanlib ?? {};
    if (written.cell_type !== "code" && !mark.key) continue;
    const source = sourceOf(written);
    const digest = digestOf(source);
    const isOriginal = written.cell_type === "code" && (digest === mark.digest || originals.has(digest));
    if ((isOriginal || !source.trim()) && !mark.passed) continue;
    const place = placeOf(written, source);
    const key = place && !found.has(place) ? place : `cell:${slug}:${digest}:0`;
    const cell = cells.find((each) => each.key === key);
    const passedCode = typeof mark.passed_code === "string" ? mark.passed_code : undefined;
    const pass = cell?.exercise && mark.key === key && mark.passed === true ? { passed: true, passedCode } : {};
    const code = isOriginal && cell ? cell.starter : withoutCheck(source, cell);
    found.set(key, { slug, key, starter: cell?.starter, code, ...pass });
  }
  return [...found.values()].reverse();
}

/** By what it holds, since a browser renames a second download, and so may the reader. */
function lessonOf(notebook, lessons) {
  const marked = notebook.metadata?.spanlib?.lesson;
  if (Object.hasOwn(lessons, marked)) return marked;
  const checked = notebook.cells.map((cell) => checkedIn(sourceOf(cell)));
  const matches = (slug) => lessons[slug].cells.filter(({ exercise }) => checked.includes(exercise)).length;
  const best = Object.keys(lessons).reduce((one, other) => (matches(other) > matches(one) ? other : one));
  return matches(best) ? best : undefined;
}

/** The page makes an exercise's check itself, so the editor does not hold it. */
function withoutCheck(source, cell) {
  const call = cell?.call.trim();
  const code = source.trimEnd();
  const isAdded = call && code.endsWith(`\n${call}`) && !cell.starter.includes(call);
  return isAdded ? code.slice(0, -call.length).trimEnd() : source;
}
