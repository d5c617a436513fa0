// A question, or a worked example in steps. Python has sent every view, and this shows one.

function mountMenu(root, view) {
  const { kind, title, picture, items } = view.menu;
  const [{ key }] = view.controls;
  const buttons = items.map(({ mark, name }, index) => {
    const node = button(element("span", { class: "spanlib-mark" }, mark), () => choose(index));
    node.append(" ", fromPython("span", name));
    return node;
  });
  const list = element("ol", { class: "spanlib-items" }, ...buttons.map((node) => element("li", {}, node)));
  const { nodes, show } = (kind === "question" ? makeAnswer : makeSteps)(items, buttons, choose);
  const box = element(
    "div",
    { class: `spanlib-live spanlib-${kind} tex2jax_ignore mathjax_ignore`, role: "group", "aria-label": view.title },
    Object.assign(fromPython("div", title), { className: "spanlib-title" }),
    fromPython("div", picture),
    list,
    ...nodes,
  );
  root.replaceChildren(box);
  const scrollers = [...box.querySelectorAll(".spanlib-scroller")];
  new ResizeObserver(() => requestAnimationFrame(() => fitStills(scrollers))).observe(list);
  for (const node of box.querySelectorAll("[tabindex]")) node.dataset.lmSuppressShortcuts = "true";

  function choose(index) {
    buttons.forEach((node, n) => node.setAttribute("aria-pressed", n === index));
    show(index);
  }

  // The arrow keys turn to the next step at once. Among options they only move: Enter commits.
  list.addEventListener("keydown", (event) => {
    const move = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
    if (!move || event.altKey || event.metaKey) return;
    event.preventDefault();
    const next = buttons[buttons.indexOf(event.target) + move];
    next?.focus();
    if (kind === "steps") next?.click();
  });

  const change = (fields) => choose(fields[key] - 1);
  change(view.state);
  return { change, show: ({ state }) => change(state), refresh() {}, stop() {} };
}

function makeAnswer(items, buttons) {
  const status = element("div", { role: "status" });
  function show(index) {
    if (index < 0) return status.replaceChildren();
    const { ok, html } = items[index];
    buttons[index].dataset.ok = ok;
    buttons[index].firstChild.textContent = ok ? "✓" : "✗";
    status.innerHTML = html;
    if (!ok) status.append(element("div", { class: "spanlib-tip" }, "Try another option."));
  }
  return { nodes: [status], show };
}

function makeSteps(items, _buttons, choose) {
  // All the steps lie on top of each other, so the box is always as tall as the tallest.
  const panes = items.map(({ html }) => fromPython("div", html));
  const spoken = element("span", { class: "spanlib-spoken" });
  const count = element("span");
  let current;
  const turn = (by) => () => items[current + by] && choose(current + by);
  const back = button("← Back", turn(-1));
  const next = button("Next →", turn(1), { class: "spanlib-next" });

  function show(index) {
    current = index;
    panes.forEach((pane, n) => (pane.style.visibility = n === index ? "visible" : "hidden"));
    // A button that is really disabled would drop the keyboard's focus.
    back.setAttribute("aria-disabled", index === 0);
    next.setAttribute("aria-disabled", index === items.length - 1);
    count.textContent = `Step ${index + 1} of ${items.length}`;
    spoken.textContent = `. ${panes[index].firstChild.textContent}`;
    for (const scroller of panes[index].querySelectorAll(".spanlib-scroller[data-span]")) {
      if (scroller.clientWidth) reveal(scroller, scroller.dataset.span.split(" ").map(Number));
    }
  }
  const status = element("span", { role: "status" }, count, spoken);
  const nodes = [
    element("div", { class: "spanlib-panes" }, ...panes),
    element("div", { class: "spanlib-turns" }, back, status, next),
  ];
  return { nodes, show };
}
