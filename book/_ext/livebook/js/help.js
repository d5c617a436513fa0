import { button, make } from "./dom.js";
import { definedBy } from "./stale.js";

const KEPT = "# What you had written before:";

/** The parts of a starter that its outline does not replace: imports, data and helper functions. */
function helpersOf(starter, outline) {
  const replaced = definedBy(outline);
  const parts = starter.trimEnd().split(/\n{2,}(?=\S)|\n(?=\w[\w, ]* = )/);
  return parts.filter((part) => !outline.includes(part) && !definedBy(part).some((name) => replaced.includes(name)));
}

/** Give an exercise's Outline a button that puts it in the editor, above what was there. */
export function offerOutline(card, cell) {
  const help = [...card.querySelectorAll(".live-help > details")];
  const details = help.find((each) => each.querySelector("summary").textContent.trim() === "Outline");
  const outline = details?.querySelector("pre")?.textContent.trimEnd();
  if (!outline) return;
  const said = make("span", { class: "live-note", role: "status" });

  function use() {
    const before = cell.code.trimEnd();
    const helpers = helpersOf(cell.starter, outline);
    const code = [...helpers, outline].join("\n\n\n");
    if (!before.startsWith(code)) {
      const own = helpers.reduce((rest, helper) => rest.replace(helper, ""), before).replace(/^\n+/, "");
      const isOwn = before && before !== cell.starter.trimEnd();
      cell.write(isOwn ? `${code}\n\n\n${KEPT}\n${own.replace(/^/gm, "# ")}` : code);
      said.textContent = isOwn ? "Your code is kept below it, as comments." : "";
    }
    cell.focus();
  }
  details.append(make("p", { class: "live-controls" }, button("Put the outline in the editor", use), said));
}
