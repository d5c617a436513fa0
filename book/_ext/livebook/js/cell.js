import { button, download, focusScrollers, make } from "./dom.js";
import { createEditor } from "./editor.js";
import { offerOutline } from "./help.js";
import { drawOutputs, livePrints, WIDGETS } from "./outputs.js";
import { restsOnChange } from "./stale.js";
import * as store from "./store.js";
import { mountTicks } from "./ticks.js";

const KEYS = "Shift+Enter runs. Esc, then Tab, leaves.";

/** A code cell: an editor, its buttons and its output. An exercise is one with a closing check. */
export class Cell {
  #root;
  #notebook;
  #editor;
  #ticks;
  #mountWidgets;
  #running; // an AbortController, while the cell runs or waits
  #pass; // `{passed, passedCode}`
  #failedCode; // what failed the last check, if that one failed
  #isUnsaved = false; // whether storage refused what the editor holds
  #isAdopting = false;
  #outputFrom; // the code of every cell down to this one when its output was made, if made here
  #badge;
  #warning = make("p", { class: "live-warning", role: "status" });
  #note = make("p", { class: "live-note", role: "status" });
  #stale = make("p", { class: "live-stale", hidden: "" });
  #result;
  #buttons;

  constructor(root, notebook, mountWidgets) {
    const { number, key, starter, exercise, call = "" } = root.dataset;
    Object.assign(this, { number: Number(number), key, starter, exercise, call });
    this.#root = root;
    this.#notebook = notebook;
    this.#mountWidgets = mountWidgets;

    const { code = starter, problem = "", passed, passedCode } = store.load(key);
    this.#pass = { passed, passedCode };
    if (exercise) this.#warning.textContent = problem;
    this.#editor = createEditor({
      code,
      numbered: Boolean(exercise),
      attributes: {
        "aria-label": exercise ? `Your answer to ${exercise}` : `Code of cell ${number}`,
        "aria-describedby": `cell-${number}-keys`,
      },
      onEdit: () => this.#edited(),
      onSubmit: () => this.run(),
    });
    this.code = this.#editor.code; // a copy, since every edit reads the code of every cell
    this.#buttons = {
      run: button(exercise ? "Check" : "Run", () => this.run(), exercise ? "live-primary" : "live-run"),
      reset: button(exercise ? "Restore starter" : "Reset", () => this.#reset()),
      evidence: button("Download evidence", () => this.run({ evidence: true })),
      stop: button("Stop", () => this.#running.abort()),
    };
    this.#layOut();
    this.#refresh();
    if (this.code !== starter) this.reveal();
  }

  /** Whether it neither uses what other cells define, nor defines anything for them. */
  get standsAlone() {
    if (this.#ticks) return this.#ticks.showsAll();
    return "alone" in this.#root.dataset && this.code === this.starter;
  }

  /** What store.js would hold for it. */
  get work() {
    return { code: this.code, ...this.#pass };
  }

  /** Replace the code, as an edit that the reader can undo. */
  write(code) {
    if (code !== this.code) this.#editor.code = code;
  }

  focus() {
    this.#root.scrollIntoView({ block: "nearest" });
    this.#editor.focus();
  }

  /** Open whatever is folded around the editor. */
  reveal() {
    for (const fold of [".live-code", ".live-optional"]) this.#editor.element.closest(fold)?.setAttribute("open", "");
  }

  #layOut() {
    const { number } = this;
    const root = this.#root;
    const card = root.closest(".live-card");
    const claims = root.querySelector(".live-claims");
    const keys = make("span", { class: "live-keys", id: `cell-${number}-keys` }, `Cell ${number}. ${KEYS}`);
    const controls = make("div", { class: "live-controls" }, ...Object.values(this.#buttons), keys);
    const source = make("div", { class: "live-source" }, this.#editor.element, controls);
    const remarks = [make("p", { class: "live-python" }), this.#warning, this.#note];

    root.id = `cell-${number}`;
    root.querySelector(".cell_input").replaceWith(source);
    // The stored output stays until the cell runs.
    this.#result = root.querySelector(".cell_output") ?? make("div", { class: "cell_output" });
    this.#result.classList.add("live-result");
    if (!this.#result.isConnected) root.insertBefore(this.#result, root.querySelector(".live-code"));
    this.#result.before(this.#stale);
    source.after(...remarks);

    if (claims) this.#ticks = mountTicks(claims, this.#editor, this.call);
    if (this.exercise) {
      this.#badge = card.querySelector(".live-badge");
      offerOutline(card, this);
    }
  }

  #refresh() {
    const { run, reset, evidence, stop } = this.#buttons;
    const { passed, passedCode } = this.#pass;
    const stillPasses = this.code === passedCode && this.code !== this.#failedCode;
    if (this.#badge) {
      this.#badge.textContent = stillPasses ? "✓ Passed" : passed ? "Passed earlier" : "";
      this.#badge.toggleAttribute("data-current", stillPasses);
    }
    const hadFocus = document.activeElement;
    stop.hidden = !this.#running;
    reset.hidden = this.code === this.starter || Boolean(this.#ticks?.showsAll());
    evidence.hidden = !passed;
    if ([stop, reset].includes(hadFocus) && hadFocus.hidden) run.focus();
    run.setAttribute("aria-disabled", Boolean(this.#running));
    this.#root.classList.toggle("live-running", Boolean(this.#running));
  }

  /** Say so if the output no longer follows from the code. `above` are the cells before this. */
  markIfStale(above) {
    const then = this.#outputFrom ?? [...above, this].map(({ starter }) => starter);
    let why = "";
    if (this.code !== then.at(-1)) why = `You have changed ${this.exercise ? "your answer" : "the code"} since this ran.`;
    else if (restsOnChange(this, above, then)) why = "Code above has changed since this ran.";
    if (!this.#result.childElementCount) why = "";
    this.#result.toggleAttribute("data-stale", Boolean(why));
    this.#stale.hidden = !why;
    if (why && !this.#stale.textContent.startsWith(why)) {
      this.#stale.replaceChildren(`${why} `, button("Update it", () => this.#update(), "live-link"));
    }
  }

  async #update() {
    this.#result.tabIndex = -1; // the button is about to go, and must not take the focus with it
    this.#result.focus({ preventScroll: true });
    await this.run();
  }

  #edited() {
    this.code = this.#editor.code;
    this.#ticks?.update();
    if (!this.#isAdopting) this.#remember();
    this.#refresh();
    this.#notebook.markStale();
  }

  #remember() {
    const untouched = !this.exercise && this.code === this.starter;
    const problem = untouched ? store.clear([this.key]) : store.save(this.key, this.work);
    this.#isUnsaved = Boolean(problem);
    if (this.#warning.textContent !== (problem ?? "")) this.#warning.textContent = problem ?? "";
  }

  /** Show what storage holds now, which another tab or an opened file has put there. */
  adopt({ evenIfUnsaved }) {
    const { code = this.starter, problem, passed, passedCode } = store.load(this.key);
    if (problem || (this.#isUnsaved && !evenIfUnsaved)) return;
    this.#pass = { passed, passedCode };
    this.#isAdopting = true;
    this.write(code);
    this.#isAdopting = false;
    this.#refresh();
    if (code !== this.starter) this.reveal();
  }

  /** With `evidence`, a pass is also saved as a record. */
  async run({ evidence = false } = {}) {
    if (this.#running) return;
    if (this.#ticks?.isBlank()) return this.#note.replaceChildren("Tick at least one claim first.");
    this.#running = new AbortController();
    this.#result.dataset.status = "";
    this.#note.replaceChildren();
    this.#refresh();
    const prints = livePrints((node) => this.#replaceOutputs(node));
    try {
      const options = { evidence, onPrint: prints.add };
      const { codes, reply, troubles } = await this.#notebook.run(this, this.#running.signal, options);
      prints.node.remove();
      this.#show(reply, codes, { aloud: true });
      this.#note.append(...[...troubles].flatMap(([cell, trouble]) => explain(cell, trouble)));
      if (this.exercise) this.#judged(reply, codes.at(-1), evidence);
    } catch (error) {
      if (this.exercise && !prints.node.isConnected) this.#replaceOutputs();
      this.#result.dataset.status = "stopped";
      // If Python failed, its own line stands just above and says why.
      this.#note.append(`${error.why === "failed" ? "" : error.message} Your code is still in the editor.`);
    }
    if (this.#note.hasChildNodes()) this.reveal();
    this.#running = undefined;
    this.#refresh();
  }

  /** Widgets stay, with what was typed in them. */
  #replaceOutputs(...nodes) {
    const result = this.#result;
    for (const old of [...result.children]) if (!old.matches(WIDGETS) && !old.querySelector(WIDGETS)) old.remove();
    result.prepend(...nodes);
    result.setAttribute("aria-live", "off");
    this.#outputFrom = this.#notebook.codesDownTo(this);
    this.#notebook.markStale();
  }

  /** `code` is what was checked. The reader may have typed more since. */
  #judged(reply, code, wantsEvidence) {
    const passed = reply.status === "passed";
    this.#failedCode = passed ? undefined : code;
    if (passed) {
      this.#pass = { passed, passedCode: code };
      this.#remember();
    }
    if (reply.evidence) download(`${this.exercise}-evidence.json`, reply.evidence);
    else if (wantsEvidence) this.#note.append("Nothing was saved: the answer in the editor does not pass.");
  }

  /** The cell was run for the sake of one below it. An exercise keeps its verdict. */
  caughtUp(reply, codes) {
    if (!this.exercise || reply.raised) this.#show(reply, codes, { aloud: false });
  }

  #show({ outputs, raised, status }, codes, { aloud }) {
    const result = this.#result;
    const drawn = drawOutputs(outputs, result);
    const hasWidget = outputs.some(({ kind }) => kind === "explorer" || kind === "audit");
    result.setAttribute("aria-live", aloud && !hasWidget ? "polite" : "off");
    // Taking a widget out of the page, even for a moment, would cost it the focus.
    const kept = drawn.filter((node) => result.contains(node));
    if (kept.length !== drawn.length || !kept.length) result.replaceChildren(...drawn);
    result.dataset.status = raised ? "error" : (status ?? "done");
    if (raised) this.reveal();
    this.#outputFrom = codes;
    this.#notebook.markStale();
    this.#editor.markError(codes.at(-1) === this.code && outputs.find(({ line }) => line)?.line);
    this.#mountWidgets(result);
    focusScrollers(result);
  }

  async #reset() {
    if (this.exercise) this.#result.replaceChildren();
    this.write(this.starter);
    if (!this.exercise) await this.run();
    this.#note.append("The lesson's code is back. Ctrl+Z or ⌘Z in the editor undoes this.");
  }

  forget() {
    this.#running?.abort();
    this.#pass = {};
    if (this.exercise) this.#result.replaceChildren();
    this.write(this.starter);
    this.#warning.textContent = this.#note.textContent = "";
    this.#refresh();
  }
}

function explain(cell, trouble) {
  const link = make("a", { href: `#cell-${cell.number}` }, `Cell ${cell.number}, above,`);
  const instead = cell.code === cell.starter ? "" : ", so the lesson's own version ran in its place";
  return [link, ` ${trouble}${instead}. `];
}
