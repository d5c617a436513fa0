// The number fields, text boxes and menus under a picture.

const ESCAPE = /\\(?:[nrt\\]|x\p{AHex}{2}|u\p{AHex}{4}|U00\p{AHex}{6})/u;
const MOST_LINES = 6; // a text box grows to this height, and then scrolls

// A lone surrogate cannot travel to the kernel, so it goes as the escape that means it.
const wellFormed = (text) =>
  text.replace(/\p{Surrogate}/gu, (half) => `\\u${half.charCodeAt(0).toString(16)}`);

// A text box drops carriage returns, so each becomes an escape. A backslash before one is doubled.
const withReturnsKept = (text) =>
  text.replace(/(\\*)\r/g, (_, slashes) => `${slashes}${"\\".repeat(slashes.length % 2)}\\r`);

function makeControl(control, edits) {
  const { key } = control;
  if (control.kind === "Hidden") return { node: "", update() {} };
  const makeInput = { Number: numberField, Choice: menu, TextBox: textBox }[control.kind];
  const { input, extras = [], keys = [], fit } = makeInput(control, edits);
  input.name = key;
  const label = element("label", {}, element("span", {}, control.label), input);
  const kind = `spanlib-control spanlib-${control.kind.toLowerCase()}`;

  let latest;
  function update(value, { low, high } = {}) {
    latest = String(value);
    if (high !== undefined) Object.assign(input, { min: low, max: high });
    if (edits.holds(key) || input.value === latest) return;
    input.value = latest;
    for (const extra of extras) extra.hidden = true;
    fit?.();
  }
  input.addEventListener("blur", () => {
    // Turning to another window is only a pause.
    if (document.activeElement === input) return;
    edits.stopTyping();
    update(latest);
  });
  return { node: element("div", { class: kind }, label, ...keys, ...extras), update };
}

function numberField({ key }, edits) {
  const input = element("input", { type: "number", step: 1 });
  input.addEventListener("input", (event) => {
    const value = input.valueAsNumber;
    // The spin buttons and the arrow keys give a whole number at once. A digit may have a sequel.
    const unfinished = /^(insertText|delete)/.test(event.inputType ?? "");
    edits.type(key, Number.isSafeInteger(value) ? value : undefined, unfinished);
  });
  input.addEventListener("keydown", ({ key }) => key === "Enter" && edits.stopTyping());
  return { input };
}

function menu({ key, options }, edits) {
  const input = element("select", {}, ...options.map((name) => new Option(name, name)));
  input.addEventListener("change", () => edits.change({ [key]: input.value }));
  return { input };
}

function textBox({ key, lines, escapes, inserts }, edits) {
  const plain = { spellcheck: false, autocapitalize: "off", autocomplete: "off", autocorrect: "off" };
  const input = element("textarea", { ...plain, rows: lines, dir: escapes ? "auto" : "ltr" });
  input.classList.toggle("spanlib-code", !escapes);
  const offer = element("div", { hidden: "" });

  function fit() {
    input.rows = lines;
    while (input.rows < MOST_LINES && input.scrollHeight > input.clientHeight + 2) input.rows += 1;
  }
  function report() {
    offer.hidden = true;
    fit();
    edits.type(key, wellFormed(input.value));
  }
  function insert(text) {
    // execCommand is the one way to insert that the reader can undo.
    if (!document.execCommand("insertText", false, text)) {
      input.setRangeText(text, input.selectionStart, input.selectionEnd, "end");
    }
    report();
  }

  /** A pasted `C:\new` may mean a path, or a line break. Say how it was read, and offer the other. */
  function offerBackslashes(pasted, start, end) {
    function keep() {
      input.focus();
      input.setSelectionRange(start, end);
      insert(withReturnsKept(pasted.replaceAll("\\", "\\\\")));
    }
    const said = `The ${pasted.match(ESCAPE)[0]} that you pasted was read as an escape. `;
    offer.replaceChildren(said, button("Keep the backslashes", keep));
    offer.hidden = false;
  }

  /** It leaves the focus on the button, so that a phone does not open its keyboard. */
  function insertButton([label, typed]) {
    function press() {
      input.setRangeText(typed, input.selectionStart, input.selectionEnd, "end");
      fit();
      edits.change({ [key]: wellFormed(input.value) });
    }
    return button(label, press, { "aria-label": `Insert ${label}` });
  }
  const keys = inserts.length ? [element("div", { class: "spanlib-inserts" }, "Insert:", ...inserts.map(insertButton))] : [];

  input.addEventListener("input", report);
  input.addEventListener("paste", (event) => {
    const pasted = event.clipboardData.getData("text/plain");
    if (!escapes || !/[\r\\]/.test(pasted)) return;
    event.preventDefault();
    const start = input.selectionStart;
    insert(withReturnsKept(pasted));
    if (ESCAPE.test(pasted)) offerBackslashes(pasted, start, input.selectionEnd);
  });
  requestAnimationFrame(fit); // it has no size until it is on the page
  return { input, extras: [offer], keys, fit };
}

/** The controls that a lesson uses are in sight, and the others are one click away. */
function layOutControls(view, controls) {
  function group(folded) {
    const inGroup = controls.filter((_, n) => view.folded.includes(view.controls[n].key) === folded);
    return element("div", { class: "spanlib-controls" }, ...inGroup.map(({ node }) => node));
  }
  if (!view.folded.length) return [group(false)];
  const summary = element("summary", { tabindex: 0 }, "More fields");
  return [group(false), element("details", { class: "spanlib-more" }, summary, group(true))];
}
