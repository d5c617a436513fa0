// The five steps, in the page's header: where the reader is, and which exercises have passed.
import { make } from "./dom.js";
import * as store from "./store.js";

const READING_LINE = 0.35; // how far down the window a step must reach to be the current one

export function mountRail({ slug, exercises }) {
  const steps = [...document.querySelectorAll("section.live-step")].map((section) => {
    const [number, name] = section.querySelector(".live-step-name").textContent.split(". ");
    const ids = [...section.querySelectorAll("[data-exercise]")].map(({ dataset }) => dataset.exercise);
    const disc = make("b", { "aria-hidden": true });
    const link = make("a", { href: `#${section.id}` }, disc, make("span", {}, name));
    return { section, number, name, disc, link, required: ids.filter((id) => exercises.includes(id)) };
  });
  const list = make("ol", {}, ...steps.map(({ link }) => make("li", {}, link)));
  const rail = make("nav", { class: "live-rail", "aria-label": "The five steps" }, list);
  document.querySelector(".header-article-items__start").after(rail);

  function markPasses() {
    for (const { number, name, disc, link, required } of steps) {
      const passed = required.length > 0 && required.every((id) => store.load(id).passed);
      disc.textContent = passed ? "✓" : number;
      link.toggleAttribute("data-passed", passed);
      link.setAttribute("aria-label", `Step ${number}: ${name}${passed ? ", passed" : ""}`);
    }
  }

  let current;
  function follow() {
    const at = steps.findLastIndex(({ section }) => section.getBoundingClientRect().top < READING_LINE * innerHeight);
    if (at === current) return;
    current = at;
    steps.forEach(({ link }, n) => {
      link.parentNode.toggleAttribute("data-reached", n <= at);
      link.setAttribute("aria-current", n === at ? "step" : "false");
    });
    store.savePlace({ lesson: slug, step: steps[at]?.section.id });
  }

  markPasses();
  follow();
  store.changes.addEventListener("change", markPasses);
  addEventListener("scroll", follow, { passive: true });
}
