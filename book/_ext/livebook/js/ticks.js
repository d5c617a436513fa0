// "Bound it" is ticked on the page, and stored as code, so that a notebook holds the same letters.

const LITERAL = String.raw`\[[^\]]*\]|\([^)]*\)|\{[^}]*\}|"[^"]*"|'[^']*'`;
const ASSIGNMENT = new RegExp(String.raw`^(\w+ *= *)(${LITERAL})`, "m");
const COMMENT = /#.*/g;

/** The letters that `code` assigns, or undefined if it does anything that ticks could not show. */
function lettersIn(code, call) {
  const found = code.match(ASSIGNMENT);
  if (!found || !call.includes(found[1].replace(/ *= */, ")"))) return;
  if (code.replace(ASSIGNMENT, "").replace(call, "").replace(COMMENT, "").trim()) return;
  const strings = /"[^"]*"|'[^']*'/g;
  const literal = found[2].replace(COMMENT, "");
  if (/[^\s,()[\]{}]/.test(literal.replace(strings, ""))) return;
  const words = (literal.match(strings) ?? []).join(" ").toUpperCase();
  return [...words.replace(/\bAND\b|[\s,;."']/g, "")];
}

/** Keep `boxes` and `editor` in step. The editor shows only for code that is more than letters. */
export function mountTicks(fieldset, editor, call) {
  const boxes = [...fieldset.querySelectorAll("input")];
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);

  fieldset.addEventListener("change", () => {
    const list = `[${ticked().map((letter) => `"${letter}"`).join(", ")}]`;
    editor.code = editor.code.replace(ASSIGNMENT, `$1${list}`);
  });

  function update() {
    const letters = lettersIn(editor.code, call);
    const fits = letters?.every((letter) => boxes.some((box) => box.value === letter));
    for (const box of boxes) box.checked = Boolean(fits) && letters.includes(box.value);
    fieldset.disabled = !fits;
    editor.element.parentNode.classList.toggle("live-ticked", Boolean(fits) && !editor.element.matches(":focus-within"));
  }
  update();
  return { update, showsAll: () => !fieldset.disabled, isBlank: () => !fieldset.disabled && !ticked().length };
}
