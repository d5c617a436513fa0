import { button, make } from "./dom.js";

const KEPT = "# What you had written before:";

/** Give an exercise's Outline a button that puts it in the editor, above what was there. */
export function offerOutline(card, cell) {
  const help = [...card.querySelectorAll(".live-help > details")];
  const details = help.find((each) => each.querySelector("summary").textContent.trim() === "Outline");
  const outline = details?.querySelector("pre")?.textContent.trimEnd();
  if (!outline) return;
  const said = make("span", { class: "live-note", role: "status" });

  function use() {
    const before = cell.code.trimEnd();
    if (!before.startsWith(outline)) {
      const isOwn = before && before !== cell.starter.trimEnd();
      cell.write(isOwn ? `${outline}\n\n\n${KEPT}\n${before.replace(/^/gm, "# ")}` : outline);
      said.textContent = isOwn ? "Your code is kept below it, as comments." : "";
    }
    cell.focus();
  }
  details.append(make("p", { class: "live-controls" }, button("Put the outline in the editor", use), said));
}
