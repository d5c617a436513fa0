// A further part of an explorer: a heading, words, buttons and a reply. Python sends them all.

function makeSection(fields, edits) {
  const heading = element("div", { class: "spanlib-title" });
  const buttons = element("div", { class: "spanlib-buttons" });
  const parts = { paragraphs: element("div"), reply: element("div", { "aria-live": "polite" }), foot: element("div") };
  const head = element("div", { class: "spanlib-head" }, heading, ...fields);
  const node = element("div", { class: "spanlib-section", role: "group" }, head, parts.paragraphs, buttons, parts.reply, parts.foot);
  let shown = {};

  function update(next) {
    node.hidden = !next.heading;
    node.setAttribute("aria-label", (heading.textContent = next.heading));
    for (const [name, part] of Object.entries(parts)) {
      if (next[name] !== shown[name]) part.innerHTML = next[name];
    }
    buttons.classList.toggle("spanlib-one-option", next.one_option);
    // The buttons are used again, so that the keyboard's focus stays where it is.
    while (buttons.children.length > next.buttons.length) buttons.lastChild.remove();
    next.buttons.forEach(({ label, pressed }, n) => {
      const each = buttons.children[n] ?? buttons.appendChild(button("", () => edits.press(shown.buttons[n].change)));
      if (label !== shown.buttons?.[n]?.label) each.innerHTML = label;
      each.ariaPressed = pressed ?? null;
    });
    shown = next;
  }
  return { node, update };
}
