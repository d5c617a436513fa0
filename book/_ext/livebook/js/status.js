import { button, make } from "./dom.js";

const OUTDATED = "A new edition of the course has been published since you opened this page. ";

/**
 * Fill every `.live-python` with what Python is doing, and let a screen reader hear it once.
 * book.css shows the one under the title, and another only where the reader is kept waiting.
 */
export function reportOn(python) {
  const spoken = document.body.appendChild(make("p", { class: "visually-hidden", role: "status" }));
  const stateNow = () => (python.isOutdated ? "outdated" : python.fetching ? "fetching" : python.state);
  const words = () =>
    ({
      idle: "Python starts when it is needed",
      starting: "Starting Python in your browser…",
      fetching: "Fetching a package…",
      ready: "Python is ready",
      failed: `${python.reason} The text, hints and solutions still work. `,
      outdated: OUTDATED + (localStorage.blocked ? "Download your work first. " : "Your answers are kept. "),
    })[stateNow()];

  function report() {
    const state = stateNow();
    if (state !== "idle" && spoken.textContent !== words()) spoken.textContent = words();
    for (const line of document.querySelectorAll(".live-python")) {
      line.dataset.state = state;
      line.replaceChildren(words());
      if (state === "starting") line.append(make("progress", { value: python.downloaded, "aria-hidden": true }));
      if (state === "failed") line.append(button("Try again", () => python.start()));
      if (state === "outdated") line.append(button("Reload the page", () => location.reload()));
    }
  }
  python.addEventListener("change", report);
  python.addEventListener("progress", report);
  return report;
}
