// The reader's progress: in the sidebar, on the front page's map, and as "Continue".
import { make } from "./dom.js";
import * as store from "./store.js";

const passes = ({ exercises }) => exercises.filter((id) => store.load(id).passed).length;
const isFinished = (lesson) => passes(lesson) === lesson.exercises.length;
const isBegun = ({ exercises }) => exercises.some((id) => store.load(id).code !== undefined);

function onEveryChange(refresh) {
  refresh();
  store.changes.addEventListener("change", refresh);
}

/** Beside each link to a lesson, how many of its exercises were passed. */
export function markLessons({ root, lessons }) {
  for (const link of document.querySelectorAll(".bd-sidenav a, .live-track a")) {
    const address = link.getAttribute("href") === "#" ? location.href : link.href;
    const page = address.slice(root.length).replace(/(\.html)?([?#].*)?$/, "");
    const lesson = lessons.find(({ slug }) => page === `notebooks/${slug}`);
    const all = lesson?.exercises.length;
    if (!all) continue;
    const mark = link.appendChild(make("span", { class: "live-mark" }));
    onEveryChange(() => {
      const count = passes(lesson);
      mark.hidden = count === 0;
      link.dataset.progress = count === all ? "finished" : count ? "begun" : "";
      mark.replaceChildren(
        make("span", { "aria-hidden": "true" }, count === all ? "✓" : `${count}/${all}`),
        make("span", { class: "visually-hidden" }, `, ${count} of ${all} exercises passed`),
      );
    });
  }
}

/** The front page's button leads to the lesson that was read last, or to the next unfinished one. */
export function offerContinue(link, { root, lessons }) {
  const [start, words] = [link.href, link.textContent];
  onEveryChange(() => {
    const place = store.loadPlace();
    const last = lessons.find(({ slug }) => slug === place.lesson) ?? lessons.findLast(isBegun);
    const onwards = last ? [...lessons.slice(lessons.indexOf(last)), ...lessons] : [];
    const next = onwards.find((lesson) => !isFinished(lesson));
    const step = next?.slug === place.lesson && place.step ? `#${place.step}` : "";
    link.href = next ? `${root}notebooks/${next.slug}.html${step}` : start;
    link.textContent = next ? `Continue: ${next.slug.slice(0, 2)} · ${next.title}` : words;
  });
}
