// One Python worker for the page. Requests take turns, and one that runs too long ends the worker.

const LIMIT_SECONDS = 15;

/** Why a request has no reply: it was "stopped", ran "late", "crashed", or Python "failed". */
class NoReply extends Error {
  constructor(why, message) {
    super(message);
    this.why = why;
  }
}

export class Python extends EventTarget {
  state = "idle"; // idle, starting, ready or failed
  reason = "";
  isOutdated = false; // whether the site now holds a newer edition than this page
  downloaded = 0; // how much of the start has come, from 0 to 1
  fetching = false; // whether an import is waiting for its package
  session = 0; // rises whenever Python loses what the cells have defined
  #site;
  #worker;
  #waiting = [];
  #running;
  #timer;

  constructor(site) {
    super();
    this.#site = site;
  }

  start() {
    if (this.#worker) return;
    if (location.protocol === "file:") {
      return this.#fail("the book was opened as a file, and it needs a web server");
    }
    if (!window.Worker || !window.WebAssembly) {
      return this.#fail("this browser has WebAssembly or workers turned off");
    }
    const { root, stamp, start } = this.#site;
    this.#worker = new Worker(`${root}_static/worker.js?v=${stamp}`, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) =>
      this.#receive({ failed: event.message ?? "its worker script could not be loaded" });
    this.#worker.postMessage({ folder: `${root}pyodide/`, stamp, ...start });
    this.downloaded = 0;
    this.#become("starting");
  }

  /** The reply of spanlib.course.web.respond. A rejection's message is a sentence for the reader. */
  ask(request, { signal, onPrint, seconds = LIMIT_SECONDS } = {}) {
    return new Promise((resolve, reject) => {
      const job = { request, resolve, reject, onPrint, seconds };
      const stop = () => this.#stop(job, new NoReply("stopped", "You stopped it."));
      if (signal?.aborted) return stop();
      signal?.addEventListener("abort", stop);
      this.#waiting.push(job);
      this.start();
      this.#next();
    });
  }

  #next() {
    if (this.state !== "ready" || this.#running || !this.#waiting.length) return;
    this.#running = this.#waiting.shift();
    this.#startClock();
    // JSON text carries a lone surrogate, as an escape.
    this.#worker.postMessage(JSON.stringify(this.#running.request));
  }

  #startClock() {
    const job = this.#running;
    const late = `Python was stopped after ${job.seconds} seconds. Look for a loop that never ends.`;
    this.#timer = setTimeout(() => this.#stop(job, new NoReply("late", late)), job.seconds * 1000);
  }

  #receive({ downloaded, fetching, missing, ready, printed, reply, failed }) {
    if (printed !== undefined) {
      this.#running?.onPrint?.(printed);
    } else if (downloaded !== undefined) {
      this.downloaded = downloaded;
      this.dispatchEvent(new Event("progress"));
    } else if (fetching !== undefined) {
      // A slow link is not the reader's endless loop.
      clearTimeout(this.#timer);
      if (!fetching && this.#running) this.#startClock();
      this.fetching = fetching;
      this.dispatchEvent(new Event("progress"));
    } else if (missing) {
      this.#lookForNewEdition();
    } else if (ready) {
      this.#become("ready");
    } else if (reply) {
      clearTimeout(this.#timer);
      this.#running.resolve(JSON.parse(reply));
      this.#running = undefined;
    } else if (this.#running) {
      const message = `Python crashed and was started again: ${lastLine(failed)}`;
      this.#stop(this.#running, new NoReply("crashed", message));
    } else {
      this.#fail(lastLine(failed));
    }
    this.#next();
  }

  #stop(job, error) {
    job.reject(error);
    this.#waiting = this.#waiting.filter((other) => other !== job);
    if (job !== this.#running) return;
    this.#end();
    this.start();
  }

  #fail(reason) {
    this.#end();
    this.reason = `Python could not start: ${reason}.`;
    for (const job of this.#waiting.splice(0)) job.reject(new NoReply("failed", this.reason));
    this.#become("failed");
    if (location.protocol !== "file:") this.#lookForNewEdition();
  }

  /** Publishing removes the files that an open page knows, and then only a reload helps. */
  async #lookForNewEdition() {
    const { root, stamp } = this.#site;
    const response = await fetch(`${root}edition.txt?at=${Date.now()}`, { cache: "no-store" }).catch(() => null);
    if (!response?.ok || (await response.text()) === stamp) return;
    this.isOutdated = true;
    this.dispatchEvent(new Event("progress"));
  }

  #end() {
    clearTimeout(this.#timer);
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = this.#running = undefined;
    this.fetching = false;
    this.session += 1;
  }

  #become(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}

const lastLine = (text) => text.split("\n").at(-1);
