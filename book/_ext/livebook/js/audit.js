// The audit box: one span pasted into a form, or files. spanlib.course.web.audits does the work.
import { button, focusScrollers, make } from "./dom.js";

const MOST_MEGABYTES = 50; // the file, its copies and its repair all sit in the tab's memory
const LIMIT_SECONDS = 600;
const CR = "␍"; // a textarea drops carriage returns, so pasted ones are kept as this sign
const EXAMPLE = { text: "🍕🍕 Naples does it best", start: 5, end: 11, quote: "Naples" };
const UNITS = {
  "": "as the file says, or else code points",
  codepoint: "codepoint (Python)",
  utf16: "UTF-16 units (JavaScript, Java)",
  utf8: "UTF-8 bytes (Go, Rust)",
  grapheme: "graphemes",
};

const labelled = (words, control, kind = "") => make("label", { class: kind }, make("span", {}, words), control);

export function mountAudit(root, python, site) {
  const span = {
    text: textBox(4),
    start: make("input", { type: "number", required: "" }),
    end: make("input", { type: "number", required: "" }),
    quote: textBox(1),
  };
  const escapes = make("input", { type: "checkbox" });
  const picker = make("input", { type: "file", multiple: "" });
  const unit = make("select", {}, ...Object.entries(UNITS).map(([value, words]) => make("option", { value }, words)));
  const assume = make("input", { type: "text", placeholder: "such as utf16", autocapitalize: "off" });
  const fields = make("input", { type: "text", placeholder: "such as text=body, start=from", autocapitalize: "off" });
  const stop = button("Stop", () => running.abort());
  const result = make("div", { class: "live-report", "aria-live": "polite" });
  const status = make("div", { class: "live-controls" }, stop, make("span", { class: "live-python" }));
  const answer = make("div", {}, status, result); // it moves to just under what was audited
  let running; // an AbortController
  let subject; // an async function that gives what was audited last

  async function audit(next = subject) {
    if (!(subject = next)) return;
    running?.abort();
    const mine = (running = new AbortController());
    stop.hidden = false;
    result.dataset.status = "";
    result.replaceChildren(make("p", {}, "Auditing…"));
    const shown = make("div");
    try {
      const options = { unit: unit.value || null, assume: assume.value, book: site.root };
      const reply = await python.ask({ ...(await subject()), ...options }, { signal: mine.signal, seconds: LIMIT_SECONDS });
      if (reply.error) throw new Error(reply.error);
      shown.innerHTML = reply.html; // spanlib has escaped the reader's text
    } catch (error) {
      shown.append(make("p", { class: "live-warning" }, error.message));
    }
    if (running !== mine) return;
    running = undefined;
    stop.hidden = true;
    // Following a link must not cost the reader their form.
    for (const link of shown.querySelectorAll("a:not([download])")) link.target = "_blank";
    result.replaceChildren(shown);
    result.dataset.status = "done";
    focusScrollers(result);
    if (result.getBoundingClientRect().top > innerHeight - 120) result.scrollIntoView({ block: "nearest" });
  }

  function auditSpan() {
    const [text, quote] = [span.text, span.quote].map(({ value }) => value.replaceAll(CR, "\r"));
    const [start, end] = [span.start, span.end].map(({ valueAsNumber }) => valueAsNumber);
    const request = { action: "audit_span", text, start, end, quote, escapes: escapes.checked };
    chosen.textContent = assume.value = "";
    form.after(answer);
    audit(async () => request);
  }

  function auditFiles(files) {
    if (!files.length) return;
    const read = readAll(files);
    chosen.textContent = files.map(({ name }) => name).join(", ");
    assume.value = ""; // a cause confirmed for one file says nothing about the next
    settings.open = true;
    settings.after(answer);
    audit(async () => ({ action: "audit_files", files: await read, fields: fields.value }));
  }

  function tryExample() {
    for (const [key, value] of Object.entries(EXAMPLE)) span[key].value = value;
    auditSpan();
  }

  const chosen = make("span", { class: "live-chosen" });
  const example = button("Try an example", tryExample);
  const form = make(
    "form",
    {},
    make("p", { class: "live-title" }, "Paste one span that goes wrong"),
    labelled("The whole text", span.text, "live-whole"),
    labelled("Start", span.start),
    labelled("End", span.end),
    labelled("The words you expected", span.quote, "live-rest"),
    make("label", { class: "live-whole live-tick" }, escapes, " This is a repr or a JSON string: read \\n and \\' as escapes"),
    make("div", { class: "live-controls live-whole" }, make("button", { class: "live-button live-primary" }, "Find the cause"), example),
  );
  form.addEventListener("submit", (event) => (event.preventDefault(), auditSpan()));
  form.addEventListener("input", () => (example.hidden = true)); // it would overwrite what was typed
  picker.addEventListener("change", () => {
    auditFiles([...picker.files]);
    picker.value = ""; // so that the same file can be chosen again, once it has been edited
  });
  for (const option of [unit, assume, fields]) option.addEventListener("change", () => audit());

  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  root.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  root.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    auditFiles([...event.dataTransfer.files]);
  });

  const dropZone = make(
    "div",
    { class: "live-drop" },
    make("p", { class: "live-title" }, "Or drop a file of spans here"),
    make("label", { class: "live-button live-picker" }, "Choose files", picker),
    chosen,
    make("p", { class: "live-note" }, "JSON, JSON Lines, CSV, PubTator, or brat's .ann and .txt together. Nothing leaves your browser."),
  );
  // A report's advice calls these by the names that they have here.
  const settings = make(
    "details",
    {},
    make("summary", {}, "Options"),
    labelled("Unit: what the offsets ought to count", unit),
    labelled("Assume: a cause that you know of, for spans with no quote", assume),
    labelled("Fields: their names, for a file in a format of your own", fields),
  );
  stop.hidden = true;
  root.replaceChildren(form, dropZone, settings, answer);
}

function textBox(rows) {
  const box = make("textarea", { rows, required: "", dir: "auto", spellcheck: false, autocapitalize: "off" });
  box.addEventListener("paste", (event) => {
    const pasted = event.clipboardData.getData("text/plain");
    if (!pasted.includes("\r")) return;
    event.preventDefault();
    box.setRangeText(pasted.replaceAll("\r", CR), box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return box;
}

/** Each file's bytes in base64, by name. */
async function readAll(files) {
  if (files.reduce((total, { size }) => total + size, 0) > MOST_MEGABYTES * 1e6) {
    throw new Error(`The box takes up to ${MOST_MEGABYTES} MB. In a terminal, run: spanlib audit FILE`);
  }
  const read = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve([file.name, reader.result.split("base64,")[1] ?? ""]);
      reader.onerror = () => reject(new Error(`${file.name} could not be read. If it is a folder, choose the files in it.`));
      reader.readAsDataURL(file);
    });
  return Object.fromEntries(await Promise.all(files.map(read)));
}
