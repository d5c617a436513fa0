// Answers and passes, in localStorage. book/reference/storage.md describes the format.

const PREFIX = "off-by-a-little:";
const PLACE = "off-by-a-little-place";
const VERSION = 1;

/** "change" follows every change. "replaced" follows one that no editor on this page made. */
export const changes = new EventTarget();
const announce = () => changes.dispatchEvent(new Event("change"));

/** `ids` is null if any of them may have changed. */
export function announceReplaced(ids) {
  changes.dispatchEvent(new CustomEvent("replaced", { detail: ids }));
  announce();
}
addEventListener("storage", ({ key }) => {
  if (key === null) announceReplaced(null);
  else if (key.startsWith(PREFIX)) announceReplaced([key.slice(PREFIX.length)]);
});
// A page that Back brings out of the browser's cache has heard nothing meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && announceReplaced(null));

const BLOCKED =
  "This browser will not store your answer, because site data is blocked or full. " +
  "Checks still work. Press “Download my work” before you leave.";
const UNREADABLE =
  "The answer stored here is damaged or comes from a newer edition, so it is left as it is " +
  "and nothing new is saved. “Clear my answers” removes it.";

/** `{code, passed, passedCode}` if an answer is stored, `{}` if none is, or `{problem}`. */
export function load(id) {
  if (localStorage.blocked) return { problem: BLOCKED }; // see no-storage.js
  const text = localStorage.getItem(PREFIX + id);
  if (text === null) return {};
  try {
    const { version, code, passed, passed_code: passedCode } = JSON.parse(text);
    if (version === VERSION && typeof code === "string") return { code, passed: passed === true, passedCode };
  } catch {
    // Reported below.
  }
  return { problem: UNREADABLE };
}

/** Store an answer. A pass, once earned, stays. Returns why it was not stored, if it was not. */
export function save(id, { code, passed, passedCode }) {
  const before = load(id);
  if (before.problem) return before.problem;
  const record = {
    version: VERSION,
    code,
    passed: Boolean(passed || before.passed),
    passed_code: passedCode ?? before.passedCode,
  };
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(record));
  } catch {
    return BLOCKED;
  }
  announce();
}

export function storedIds() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => key.slice(PREFIX.length));
}

export function clear(ids) {
  for (const id of storedIds()) if (ids.includes(id)) localStorage.removeItem(PREFIX + id);
  announce();
}

/** The lesson that was read last, and the id of the step in it: `{lesson, step}`, or `{}`. */
export function loadPlace() {
  try {
    const place = JSON.parse(localStorage.getItem(PLACE));
    return place.version === VERSION ? place : {};
  } catch {
    return {};
  }
}

export function savePlace(place) {
  try {
    localStorage.setItem(PLACE, JSON.stringify({ version: VERSION, ...place }));
  } catch {
    // "Continue" then goes by the answers alone.
  }
}
