// Lesson 01's predicate in JavaScript, where strings really are UTF-16.
// It is the independent check on spanlib.evaluate.

export function evaluate(record) {
  if (typeof record?.source !== "string" || !Array.isArray(record.spans)) {
    return {
      pass: false,
      summary: "Input needs a source string and spans array.",
      checks: [{ name: "input shape", pass: false }],
    };
  }
  const { source } = record;
  const checks = record.spans.map((span, index) => {
    const { id, start, end, text } = span ?? {};
    const whole = Number.isSafeInteger(start) && Number.isSafeInteger(end);
    const inside = whole && 0 <= start && start <= end && end <= source.length;
    return { name: id || `span ${index + 1}`, pass: inside && source.slice(start, end) === text };
  });
  const failures = checks.filter((check) => !check.pass).length;
  const summary = failures
    ? `${failures} span offset(s) do not reproduce recorded text.`
    : "Every UTF-16 offset reproduces its recorded span.";
  return { pass: !failures, summary, checks };
}

function twinFacts(json) {
  let record;
  try {
    record = JSON.parse(json);
  } catch (error) {
    return [["Your browser", error.message]];
  }
  const { start, end } = record?.spans?.[0] ?? {};
  let said = `the record ${evaluate(record).pass ? "passes" : "fails"}`;
  if (typeof record?.source === "string" && [start, end].every(Number.isInteger)) {
    const slice = quoted(record.source.slice(start, end));
    said = `source.slice(${start}, ${end}) is ${slice}, so ${said}`;
  }
  return [["Your browser", said]];
}

browserChecks.twin = twinFacts;
