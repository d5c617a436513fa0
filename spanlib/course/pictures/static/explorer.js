// Shows the views that spanlib.course.pictures.explorer.step makes, and holds no lesson logic.

const DRAG_TIP = "Drag a blue handle, or use the arrow keys on it.";
const ESCAPES_TIP = "Here, \\r and \\n mean what they do in Python.";

// A lesson's own script adds to these. Each takes a text from Python, and returns [name, value] facts.
const browserChecks = {};

/** A sentence that passes or fails, and the facts under it. */
function makeVerdict(role) {
  const status = element("div", { class: "spanlib-status", ...role });
  const facts = element("dl", { class: "spanlib-facts" });
  let said;
  function say(ok, html) {
    status.dataset.ok = ok;
    if (html !== said) status.innerHTML = said = html; // or a screen reader would repeat it
  }
  function update({ ok, message_html, facts_html }, notes = [], plainFacts = []) {
    const noted = notes.map((note) => element("div", { class: "spanlib-note" }, note).outerHTML);
    say(ok, message_html + noted.join(""));
    facts.replaceChildren(
      ...facts_html.flatMap(([name, value]) => [fromPython("dt", name), fromPython("dd", value)]),
      ...plainFacts.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]),
    );
  }
  return { nodes: [status, facts], update, wait: (words) => say(null, element("i", {}, words).outerHTML) };
}

/** The presets, and one more that brings back the reader's own text after a preset replaced it. */
function makePresets(view, edits) {
  const presets = view.presets.map(([name, state]) => ({ name, state }));
  const own = { name: "your text", state: null };
  for (const preset of [...presets, own]) {
    preset.node = button(preset.name, () => edits.change(preset.state));
  }
  const texts = view.controls.filter(({ kind }) => kind === "TextBox").map(({ key }) => key);
  const agree = (a, b, keys) => Boolean(a) && keys.every((key) => a[key] === b[key]);

  function update({ state }, typedIn) {
    if (texts.includes(typedIn) || agree(own.state, state, texts)) own.state = state;
    own.node.hidden = !own.state;
    for (const preset of [...presets, own]) {
      preset.node.setAttribute("aria-pressed", agree(preset.state, state, Object.keys(state)));
    }
  }
  const nodes = [...presets, own].map(({ node }) => node);
  return { node: element("div", { class: "spanlib-presets" }, ...nodes), update };
}

/** The reader's function beside the right one, and the way back to the cell that it came from. */
function makeComparison({ control }, edits) {
  const verdict = makeVerdict({ "aria-live": "polite" });
  const call = makeControl(control, edits);
  let cell;
  function goBack() {
    cell.scrollIntoView({ block: "start" });
    cell.querySelector(".cm-content")?.focus({ preventScroll: true });
  }
  const back = button("Back to your code", goBack, { hidden: "" });
  const node = element("div", { class: "spanlib-yours" }, ...verdict.nodes, call.node, back);
  return {
    node,
    update({ yours, state }) {
      // A function that agrees gets one line. But nothing closes while the reader is working here.
      const staysOpen = !node.matches(".spanlib-quiet") && node.matches(":focus-within > *");
      const hasNews = state.call || edits.holds("call") || yours.ok === false;
      node.classList.toggle("spanlib-quiet", !hasNews && !staysOpen);
      verdict.update(yours);
      call.update(yours.call);
    },
    cameFrom(opener) {
      cell = opener.closest(".jp-Cell, .cell");
      back.hidden = !cell;
    },
  };
}

/** Show `view` in `root`. `ask(state, change)` promises the next view, or fails with a sentence. */
export function mount(root, view, ask) {
  if (view.menu) return mountMenu(root, view);
  const onDelay = (reason) => verdict.wait(reason ?? "Waiting for Python. What you change is kept.");
  const edits = makeEdits({ state: view.state, ask, onView: update, onDelay });
  const stage = makeStage(edits, view.compact);
  const verdict = makeVerdict({ role: "status" });
  const presets = makePresets(view, edits);
  const comparison = view.yours && makeComparison(view.yours, edits);
  const controls = view.controls.map((control) => makeControl(control, edits));
  const nodeOf = (key) => controls[view.controls.findIndex((control) => control.key === key)].node;
  const fields = layOutControls(view, controls); // before the sections, which take theirs out
  const sections = view.sections.map((section) => makeSection(section.fields.map(nodeOf), edits));
  const placed = (above) => sections.filter((_, n) => view.sections[n].above === above).map(({ node }) => node);

  const tips = [DRAG_TIP, " "];
  if (view.controls.some(({ escapes }) => escapes)) tips.push(element("span", { class: "spanlib-escapes" }, ESCAPES_TIP));
  const parts = [
    // A preset would undo what the reader has done in the sections.
    ...(sections.length ? placed(true) : [presets.node]),
    stage.node,
    ...verdict.nodes,
    ...(comparison ? [comparison.node] : []),
    ...fields,
    element("div", { class: "spanlib-tip" }, ...tips),
    ...placed(false),
  ];
  const box = element(
    "div",
    { class: "spanlib-live tex2jax_ignore mathjax_ignore", role: "group", "aria-label": view.title },
    element("div", { class: "spanlib-title" }, view.title),
    ...(view.compact ? [stage.node, verdict.nodes[0]] : parts),
  );
  box.tabIndex = -1;
  box.classList.toggle("spanlib-compact", view.compact);
  root.replaceChildren(box);

  function update(next, typedIn) {
    stage.update(next);
    verdict.update(next, next.notes, next.for_browser.flatMap(([name, input]) => browserChecks[name](input)));
    presets.update(next, typedIn);
    comparison?.update(next);
    next.sections.forEach((section, n) => sections[n].update(section));
    next.controls.forEach((control, n) => controls[n].update(next.state[control.key], control));
  }

  /** Take a click on a verdict's "Open this input in the explorer". */
  function openCounterexample(event) {
    const opener = event.target.closest?.(`[data-opens="${view.id}"]`);
    const sameNotebook = opener?.closest(".jp-Notebook") === box.closest(".jp-Notebook");
    if (!opener || !sameNotebook || !box.isConnected || event.defaultPrevented) return;
    event.preventDefault();
    opener.parentNode.open = false;
    comparison.cameFrom(opener);
    edits.change({ call: opener.dataset.call });
    box.focus({ preventScroll: true });
    box.scrollIntoView({ block: "start" });
  }
  if (comparison) document.addEventListener("click", openCounterexample);

  update(view);
  return {
    change: edits.change,
    refresh: () => edits.look(stage.middle()),
    /** Show a view that Python made without being asked. */
    show(next) {
      edits.adopt(next.state);
      update(next);
    },
    stop: () => document.removeEventListener("click", openCounterexample),
  };
}
