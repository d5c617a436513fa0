// What the reader has changed, on its way to Python. Edits go one at a time and in order.

const PATIENCE = 3000; // milliseconds until the reader is told that Python has not answered

/**
 * `ask(state, change)` promises a view. `onView` gets each one, with the key of the field that was
 * typed in. `onDelay` gets the reason why none came, or null while one still may.
 *
 * All the keystrokes of one visit to a field apply to the state as it was before the first. The 2
 * of 24 is drawn at once, unless it would move another number. Then it waits for the visit to end.
 */
function makeEdits({ state, ask, onView, onDelay }) {
  const queue = []; // of {fields, visit, sent}
  let visit = null; // {key, from, fields, unfinished, withheld}
  let failed = false;

  function mustWithhold(edit, next) {
    if (edit.visit !== visit || !visit?.unfinished) return false;
    const moves = (key) => Number.isInteger(next[key]) && next[key] !== visit.from[key];
    return Object.keys(next).some((key) => key !== visit.key && moves(key));
  }

  async function flush() {
    const edit = queue[0];
    if (!edit || edit.sent || failed) return;
    edit.sent = true;
    if (edit.visit) edit.visit.from ??= state;
    const timer = setInterval(() => isBusy() && onDelay(null), PATIENCE); // only an edit is waited for
    const reply = await ask(edit.visit?.from ?? state, edit.fields).catch((error) => error);
    clearInterval(timer);
    if (reply instanceof Error) {
      edit.sent = false;
      failed = true;
      return onDelay(reply.message);
    }
    queue.shift();
    const withheld = mustWithhold(edit, reply.state);
    if (edit.visit) edit.visit.withheld = withheld;
    if (withheld) {
      onDelay("Press Enter when you have typed the whole number. It will move other fields too.");
    } else {
      state = reply.state;
      onView(reply, edit.visit?.key);
    }
    flush();
  }

  function add(fields, itsVisit) {
    if (failed) {
      // Send what is waiting together with the new edit, which may be what mends it.
      const all = Object.assign({}, ...queue.map((edit) => edit.fields));
      queue.splice(0, queue.length, { fields: { ...all, ...fields } });
      failed = false;
      return flush();
    }
    const last = queue.at(-1);
    const alike = last && `${Object.keys(last.fields)}` === `${Object.keys(fields)}`;
    if (alike && !last.sent && last.visit === itsVisit) last.fields = fields;
    else queue.push({ fields, visit: itsVisit });
    flush();
  }

  const isBusy = () => queue.some((edit) => !("_look" in edit.fields));
  const awaits = (key) => queue.some((edit) => key in edit.fields);

  function stopTyping() {
    const ended = visit;
    visit = null;
    if (ended?.withheld) add(ended.fields, ended);
  }

  return {
    change(fields) {
      stopTyping();
      add(fields, null);
    },
    /** Unlike a change, a press is never merged with the one before it. */
    press(fields) {
      stopTyping();
      add(fields, {});
    },
    /** `value` is undefined while a field holds no number, such as "-". */
    type(key, value, unfinished = false) {
      if (visit?.key !== key) {
        stopTyping();
        visit = { key };
      }
      if (value === undefined) return;
      Object.assign(visit, { fields: { [key]: value }, unfinished });
      add(visit.fields, visit);
    },
    stopTyping,
    /** Ask for the same state again, drawn around this pixel of the picture. */
    look: (x) => add({ _look: x }, null),
    /** Python has changed the state by itself. */
    adopt(next) {
      if (JSON.stringify(next) !== JSON.stringify(state)) visit = null;
      state = next;
    },
    awaits,
    /** Whether the reader knows better than the latest view what this field holds. */
    holds: (key) => visit?.key === key || awaits(key),
    isBusy,
    isTyping: () => visit !== null,
  };
}
