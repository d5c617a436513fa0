// The workshop pack: show the parts of book/instructors/pack.md that one session needs.
(() => {
  const { steps, plans } = JSON.parse(document.getElementById("pack-data").dataset.json);
  const form = document.getElementById("pack-form");
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isLesson = (step) => "slug" in steps[step];
  const minutesOf = (list) => list.reduce((sum, step) => sum + steps[step].minutes, 0);
  const FIELDS = ["plan", "start", "route", "book", "repository"];
  const OWN = "own";
  // In minutes: how long a room works well without a break, and without a meal.
  const [LONGEST_STRETCH, LONGEST_MORNING, LONGEST_DAY] = [100, 240, 480];

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  const isRest = (step) => step === "break" || step === "lunch";
  const choices = [...Object.keys(steps).filter(isLesson).sort(), ...Object.keys(steps).filter((step) => steps[step].choice)];
  const boxes = choices.map((value) => {
    const box = make("input", { type: "checkbox", name: "lesson", value });
    const words = ` ${isLesson(value) ? value : ""} ${steps[value].title} (${steps[value].minutes})`;
    document.getElementById("pack-lessons").append(make("label", {}, box, words));
    return box;
  });
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const tick = (chosen) => boxes.forEach((box) => (box.checked = chosen.includes(box.value)));
  const basePlan = () => plans[form.plan.value] ?? { steps: ["wrap-up"] };

  /** The chosen plan with what is ticked. It keeps its own order, breaks and activities. */
  function tickedPlan() {
    const base = basePlan();
    const wanted = ticked();
    let list = base.steps.filter((step) => wanted.includes(step) || !choices.includes(step));
    const added = wanted.filter((step) => !list.includes(step));
    for (const step of added) {
      const later = list.findIndex((other) => choices.indexOf(other) > choices.indexOf(step) || other.endsWith("wrap-up"));
      list.splice(later < 0 ? list.length : later, 0, step);
    }
    const isChanged = added.length > 0 || list.length < base.steps.length;
    // A rest needs work before it. Of two in a row, the meal stays.
    list = list.filter((step, n) => step !== "break" || list[n + 1] !== "lunch");
    list = list.filter((step, n) => !isRest(step) || (n > 0 && !isRest(list[n - 1])));
    return { ...base, isChanged, steps: !wanted.length ? [] : added.length ? withRests(list) : list };
  }

  function withRests(planned) {
    const list = [];
    for (const step of planned) {
      const sinceRest = list.slice(list.findLastIndex(isRest) + 1);
      if (choices.includes(step) && sinceRest.length) {
        const hasLunch = [...planned, ...list].includes("lunch");
        if (!hasLunch && minutesOf([...list, step]) > LONGEST_MORNING) list.push("lunch");
        else if (minutesOf([...sinceRest, step]) > LONGEST_STRETCH) list.push("break");
      }
      list.push(step);
    }
    return list;
  }

  /** The clock time so many minutes after the start, or the time gone by if there is no start. */
  function clock(minutes) {
    const [hour, minute] = (form.start.value || "0:0").split(":").map(Number);
    const time = hour * 60 + minute + minutes;
    return [Math.floor(time / 60) % 24, time % 60].map((n) => String(n).padStart(2, "0")).join(":");
  }

  function timetable({ steps: list, homework = [] }) {
    const row = (tag, ...cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, ...[cell].flat())));
    const rows = list.map((step, index) => {
      const { title, minutes, slug } = steps[step];
      const opening = step === "00" ? "Set-up, the paper ruler and " : "";
      const what = slug ? [opening, make("a", { href: `../../slides/${slug}.html` }, `${step} ${title}`)] : title;
      return row("td", clock(minutesOf(list.slice(0, index))), String(minutes), what);
    });
    const set = homework.map((step) => `. Homework: ${step} ${steps[step].title}, about ${steps[step].alone} minutes`);
    rows.push(row("td", clock(minutesOf(list)), "", `End${set.join("")}`));
    const head = make("thead", {}, row("th", "Time", "Minutes", "What"));
    return make("table", { className: "table" }, head, make("tbody", {}, ...rows));
  }

  function announcement({ steps: list, audience = "" }) {
    const minutes = minutesOf(list);
    const when = form.start.value ? `From ${clock(0)} to ${clock(minutes)}.` : `It takes ${minutes} minutes.`;
    const bring = form.route.value === "book" ? "there is nothing to install" : "set-up takes ten minutes beforehand";
    const outcomes = list.filter(isLesson).map((step) =>
      make("li", {}, make("b", {}, `${steps[step].title}. `), make("span", { innerHTML: steps[step].outcome })));
    return make(
      "blockquote",
      {},
      make("p", {}, make("b", {}, "Off by a Little: a hands-on workshop on text offsets")),
      make("p", {}, "The quote is right, no program reports an error, and the highlight is on the wrong words. " +
        `Learn why that happens, and how to test your own code for it. ${audience}`),
      make("p", {}, "What you will do:"),
      make("ul", {}, ...outcomes),
      make("p", {}, `${when} You need some Python, and nothing about Unicode. Bring a laptop: ${bring}.`),
    );
  }

  function advice({ steps: list, isChanged }) {
    if (!list.length) return ["Tick at least one lesson."];
    const said = [];
    for (const step of isChanged ? list.filter(isLesson) : []) {
      const lacking = steps[step].buildsOn.filter((earlier) => !list.includes(earlier));
      if (lacking.length) said.push(`Lesson ${step} builds on ${lacking.join(", ")}.`);
    }
    if (minutesOf(list) > LONGEST_DAY) said.push("That is more than a day: make a pack for each session.");
    if (/^file:|\/\/(localhost|127\.0\.0\.1)/.test(form.book.value)) {
      said.push("That address of the book works only on your own machine. Put in the one that learners will use.");
    }
    if (form.route.value === "local" && !form.repository.value.trim()) {
      said.push("Put in the repository's address, for the set-up message.");
    }
    return said;
  }

  const messages = all(".pack-message pre").map((pre) => [pre, pre.textContent]);

  function show() {
    const plan = tickedPlan();
    const chosen = [...plan.steps, form.route.value];
    for (const part of all(".pack-for")) {
      part.hidden = !chosen.some((name) => part.classList.contains(`pack-for-${name}`));
    }
    for (const cell of all("td[data-lessons]")) {
      cell.parentElement.hidden = !cell.dataset.lessons.split(" ").some((step) => chosen.includes(step));
    }
    const addresses = { "BOOK-ADDRESS": form.book.value, "REPOSITORY-ADDRESS": form.repository.value };
    for (const [pre, text] of messages) {
      pre.textContent = text.replace(/[A-Z]+-ADDRESS/g, (name) => addresses[name].trim() || name);
    }
    document.getElementById("pack-timetable").replaceChildren(timetable(plan));
    document.getElementById("pack-announcement").replaceChildren(announcement(plan));
    document.getElementById("pack-advice").textContent = advice(plan).join(" ");
  }

  for (const [value, { title }] of Object.entries(plans)) form.plan.append(make("option", { value }, title));
  form.plan.append(make("option", { value: OWN }, "My own lessons"));
  form.book.value = new URL("../..", location).href;
  const asked = new URLSearchParams(location.search);
  for (const name of FIELDS) if (asked.has(name)) form[name].value = asked.get(name);
  form.plan.value ||= OWN;
  tick(asked.has("lesson") ? asked.getAll("lesson") : basePlan().steps);
  show();
  form.hidden = false;

  form.addEventListener("input", ({ target }) => {
    if (target.name === "plan" && target.value !== OWN) tick(basePlan().steps);
    show();
  });
  // Not on every key: Safari limits how often an address may be replaced.
  form.addEventListener("change", () => history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`));
  form.addEventListener("submit", (event) => event.preventDefault());

  for (const button of all("[data-print]")) {
    button.addEventListener("click", () => {
      document.body.dataset.printing = button.dataset.print;
      print();
    });
  }
  addEventListener("afterprint", () => delete document.body.dataset.printing);
})();
