// Runs the page's cells in order, as a notebook would. cell.js is what the reader sees of one.

// The checker stops an ordinary endless loop in seconds, but gives a slow, right answer up to 30.
const CHECK_SECONDS = 45;

export class Notebook extends EventTarget {
  cells = [];
  #python;
  #ran = new Map(); // for each cell, its last run that raised nothing: `{code, session}`
  #stuck = new Map(); // for each cell, the set of its versions that never finished
  #checkedIn = new Map(); // for each exercise, the session of its last check
  #turn = Promise.resolve();

  constructor(python) {
    super();
    this.#python = python;
  }

  /** Run `cell`, after those above it that have not run. `troubles` says which of those failed. */
  run(cell, signal, options = {}) {
    const mine = this.#turn.then(() => this.#runWithThoseAbove(cell, signal, options));
    this.#turn = mine.catch(() => {});
    // Stop must also work while another cell has the turn.
    const stopped = new Promise((_, reject) =>
      signal.addEventListener("abort", () => reject(new Error("You stopped it."))),
    );
    return Promise.race([mine, stopped]);
  }

  #above(cell) {
    return this.cells.slice(0, this.cells.indexOf(cell));
  }

  codesDownTo(cell) {
    return [...this.#above(cell), cell].map(({ code }) => code);
  }

  markStale() {
    for (const cell of this.cells) cell.markIfStale(this.#above(cell));
  }

  /** If a reload or a Stop has made Python forget these exercises, check the last answer, unseen. */
  recall(exercises) {
    const cells = this.cells.filter(({ exercise }) => exercises.includes(exercise));
    if (cells.some((each) => this.#checkedIn.get(each) === this.#python.session)) return;
    const cell = cells.findLast((each) => each.code !== each.starter && !this.#stuck.get(each)?.has(each.code));
    if (!cell) return;
    this.#checkedIn.set(cell, this.#python.session);
    this.run(cell, new AbortController().signal).catch(() => {}); // its own Check would say why
  }

  async #runWithThoseAbove(cell, signal, options) {
    const troubles = new Map();
    const needed = cell.standsAlone ? [] : this.#above(cell).filter((above) => !above.standsAlone);
    const codesAbove = this.codesDownTo(cell).slice(0, -1); // an edit while they run must still count
    let session;
    do {
      session = this.#python.session;
      for (const above of needed) {
        if (session === this.#python.session) await this.#catchUp(above, signal, troubles);
      }
    } while (session !== this.#python.session); // a cell hung, and took the others' work with it

    // A lesson's cell may have hung in a function from this one, which the reader has since mended.
    for (const below of this.cells.slice(this.cells.indexOf(cell) + 1)) {
      this.#stuck.get(below)?.delete(below.starter);
    }
    const { code } = cell;
    return { codes: [...codesAbove, code], troubles, reply: await this.#ask(cell, code, signal, options) };
  }

  /** Run a cell for the sake of one below. If the reader's code fails, the lesson's stands in. */
  async #catchUp(cell, signal, troubles) {
    const { session } = this.#python;
    const trouble = await this.#try(cell, cell.code, signal);
    if (!trouble) return;
    troubles.set(cell, trouble);
    const canStandIn = cell.code !== cell.starter && session === this.#python.session;
    if (canStandIn) await this.#try(cell, cell.starter, signal);
  }

  /** What went wrong, if anything did. */
  async #try(cell, code, signal) {
    const last = this.#ran.get(cell);
    if (last?.code === code && last.session === this.#python.session) return;
    if (this.#stuck.get(cell)?.has(code)) return "did not finish";
    try {
      const codes = this.codesDownTo(cell);
      const reply = await this.#ask(cell, code, signal, { check: false });
      if (code === codes.at(-1)) cell.caughtUp(reply, codes);
      return reply.raised && "raised an error";
    } catch (error) {
      if (error.why === "late" || error.why === "crashed") return "did not finish";
      throw error;
    }
  }

  async #ask(cell, code, signal, { onPrint, ...options }) {
    const request = { action: "run", cell: cell.number, code, call: cell.call, alone: cell.standsAlone, ...options };
    const { session } = this.#python;
    const seconds = cell.exercise && options.check !== false ? CHECK_SECONDS : undefined;
    // What this run defines may differ, so the cells below must run again before they are relied on.
    const affected = cell.standsAlone ? [cell] : this.cells.slice(this.cells.indexOf(cell));
    for (const each of affected) this.#ran.delete(each);
    this.#stuck.get(cell)?.delete(code);
    try {
      const reply = await this.#python.ask(request, { signal, onPrint, seconds });
      if (!reply.raised) this.#ran.set(cell, { code, session: this.#python.session });
      if (reply.status) this.#checkedIn.set(cell, this.#python.session);
      if (reply.status) this.dispatchEvent(new Event("checked"));
      return reply;
    } catch (error) {
      // Stop may catch a cell that was only waiting, or one of the lesson's that was only slow.
      const cutShort = session !== this.#python.session && code !== cell.starter;
      if (error.why === "stopped" ? cutShort : error.why !== "failed") {
        this.#stuck.set(cell, (this.#stuck.get(cell) ?? new Set()).add(code));
      }
      throw error;
    }
  }
}
