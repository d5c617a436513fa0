// Which outputs no longer follow from the code above them.

const DEFINITION = /^(?:(?:def|class) +(\w+)|([\w, ]+)=(?!=))/gm;
const words = (code) => code.match(/\w+/g) ?? [];
export const definedBy = (code) => [...code.matchAll(DEFINITION)].flatMap(([, name, targets]) => words(name ?? targets));

/**
 * Whether `cell`'s output was made when a cell above it held other code. `then` is that code.
 * Every reader changes the exercises, so these count only through the names that they define.
 */
export function restsOnChange(cell, above, then) {
  if (cell.standsAlone) return false;
  const changed = new Set();
  const usesChanged = ({ code }) => words(code).some((word) => changed.has(word));
  for (const [at, each] of above.entries()) {
    const isEdited = each.code !== then[at];
    if (isEdited && !each.exercise) return true;
    if (isEdited || usesChanged(each)) {
      for (const name of definedBy(`${each.code}\n${then[at]}`)) changed.add(name);
    }
  }
  return usesChanged(cell);
}
