"""Accuracy, speed and memory of the audit: ``python -m tests.benchmarks.audit [PART...]``.

``prose`` and ``repetitive`` need the real files, on which the costs were tuned. To measure on other
texts, give a path as a PART: a labelled corpus for its texts and its labelled terms, or a ``.txt``
file for its words. Times are CPU seconds, and each ratio compares two figures of a run.
"""

import contextlib
import csv
import io
import json
import random
import re
import sys
import tempfile
import tracemalloc
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

from spanlib.audit import Report, audit
from spanlib.audit.reading.disk import open_input
from spanlib.cli import main
from tests.audit import edits
from tests.audit.faults import FAULTS, combination, make_file
from tests.benchmarks.timing import best, machine, ms, table, verdict
from tests.support import real_file

SPANS = 100_000
#: Change these after any tuning.
SEEDS = range(13_000, 13_064)
REPAIRS = ["repairs", "wrong repairs"]
COLUMNS = ["movable", "repaired", "with a neighbour", "of those, repaired", "repairs", "wrong"]
#: The texts in a file, the spans in a text, and how many such files stand for one in the table.
SHAPES = {
    "20 texts of 14 spans": (20, 14, 1),
    "1 text of 14 spans": (1, 14, 10),
    "20 texts of 5 spans": (20, 5, 1),
    "40 texts of 2 spans": (40, 2, 1),
    "40 texts of 1 span": (40, 1, 2),
    "1 text of 2 spans": (1, 2, 15),
    "1 text of 1 span": (1, 1, 30),
}
#: Faults that leave little or nothing to repair. They count only towards ``REPAIRS``.
TRAPS = [edits.removed_mention, edits.swapped, edits.guessed]


def outcomes(records, truth, unit="codepoint"):
    """What became of the spans of one file. A movable span is wrong, and still has a place."""
    counts, neighbours = Counter(), edits.have_neighbours(records, truth, unit)
    for found, true, has_neighbour in zip(audit(records).spans, truth, neighbours, strict=True):
        is_movable = true is not None and found.mark.offsets != (true,)
        counts["deleted"] += true is None
        counts["movable"] += is_movable
        counts["with a neighbour"] += is_movable and has_neighbour
        if found.status == "repairable":
            is_right = (found.start, found.end) == true
            counts["repairs"] += 1
            counts["repaired" if is_right else "wrong repairs"] += 1
            counts["repaired with a neighbour"] += is_right and has_neighbour
    return counts


def row(name, counts):
    def share(part, whole):
        return [
            f"{counts[whole]:,}",
            f"{counts[part] / counts[whole]:.1%}" if counts[whole] else "",
        ]

    return [
        name,
        *share("repaired", "movable"),
        *share("repaired with a neighbour", "with a neighbour"),
        f"{counts['repairs']:,}",
        counts["wrong repairs"],
    ]


def squad(name):
    articles = json.loads(real_file(f"squad/{name}").read_bytes())["data"]
    return [paragraph["context"] for article in articles for paragraph in article["paragraphs"]]


def planted_files(sources, seeds, **more):
    """Each file's shape, its edit, its records, the truth and the unit that was counted."""
    for shape, (texts, spans, files) in SHAPES.items():
        for edit in [*edits.EDITS, *TRAPS]:
            for n in range(seeds.start * files, seeds.stop * files):
                seed = f"{n} {edit.__name__} {shape}"
                choose = random.Random(f"options {seed}").choice
                options = {
                    "texts": texts,
                    "spans": spans,
                    "unit": ["codepoint", "utf16", "codepoint", "utf8"][n % 4],
                    "share": choose([1.0, 0.5]),
                    "edited": choose([1.0, 1.0, 0.25]) if texts > 1 else 1.0,
                    **more,
                }
                file = edits.edited_file(seed, choose(sources), [edit], **options)
                yield shape, edit, *file, options["unit"]


def planted(sources, **more):
    by_edit, by_shape = defaultdict(Counter), defaultdict(Counter)
    for shape, edit, *file in planted_files(sources, SEEDS, **more):
        counts = outcomes(*file)
        if SHAPES[shape][1] == 14:
            by_edit[edit.__name__].update(counts)
        by_shape[shape].update({k: counts[k] for k in REPAIRS} if edit in TRAPS else counts)
    for title, rows in [("Texts of 14 spans, by edit", by_edit), ("By kind of file", by_shape)]:
        table(title, ["", *COLUMNS], [row(*pair) for pair in rows.items()])


def prose():
    with real_file("other/gap_validation_excerpt.tsv").open(encoding="utf-8") as rows:
        wikipedia = " ".join(r["Text"] for r in csv.DictReader(rows, dialect="excel-tab"))
    hindi = " ".join(squad("xquad_hi_excerpt.json"))
    planted([*map(edits.sentences, [*squad("covidqa_200423_excerpt.json"), wikipedia, hindi])])


def repetitive():
    protocols = [real_file(f"brat/wlp_protocol_{n}.txt").read_text("utf-8") for n in (235, 551)]
    planted([*map(edits.sentences, protocols), edits.python_manual()])


def corpus(path):
    if path.endswith(".txt"):
        return planted([edits.sentences(Path(path).read_text("utf-8"))])
    report = Report(open_input(Path(path), {}).source)
    terms = sorted({found.quote for found in report.spans}, key=lambda term: (-len(term), term))
    labelled = re.compile(rf"\b(?:{'|'.join(map(re.escape, terms))})\b")
    texts = dict.fromkeys(found.document.text for found in report.spans)
    planted([edits.sentences(" ".join(texts))], labelled=labelled)


def conventions():
    files = {"one cause, 12 x 4": [make_file(n, [fault]) for fault in FAULTS for n in range(2)]}
    for texts, spans in [(12, 4), (40, 1), (1, 6), (1, 2), (2, 1), (1, 1)]:
        seeds = range(40 if texts > 2 else 300)
        made = [make_file(n, combination(n), texts=texts, spans=spans) for n in seeds]
        files[f"up to four causes, {texts} x {spans}"] = made
    rows = [row(name, sum((outcomes(*f) for f in made), Counter())) for name, made in files.items()]
    table("Generated texts of seven short words", ["texts x spans", *COLUMNS], rows)


def write(path, records, copies=1):
    path.write_text("".join(json.dumps(r) + "\n" for r in records) * copies, encoding="utf-8")
    return path


def generated(path, faults, spans, per_line=5):
    records, _ = make_file(0, faults, texts=500, spans=per_line)
    return write(path, records, spans // (500 * per_line))


def after_an_emoji(rng, prose):
    words = " ".join(rng.sample(prose, 12)).split()[:40]
    spans = []
    for index in sorted(rng.sample(range(len(words)), 5)):
        start = edits.UNITS["utf16"](" ".join(["😀", *words[:index], ""]))
        spans.append({"start": start, "end": start + len(words[index]), "text": words[index]})
    return {"text": " ".join(["😀", *words]), "spans": spans}


def bare_loop(path):
    right = 0
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            record = json.loads(line)
            text = record["text"]
            for span in record["spans"]:
                right += text[span["start"] : span["end"]] == span["text"]
    return right


def command(path):
    with contextlib.redirect_stdout(io.StringIO()):
        return main(["audit", str(path)])


def speed():
    manual, rows = edits.python_manual(), []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "spans.jsonl"

        def against_loop(name, target):
            bare, audited = best(lambda: bare_loop(path)), best(lambda: command(path), 3)
            met = verdict(audited / bare <= target)
            rows.append([name, ms(bare), ms(audited), f"{audited / bare:.1f}", target, met])

        for faults, per_line in [([], 1), ([], 5), (["utf16"], 5), (["utf8", "inclusive-end"], 5)]:
            generated(path, faults, SPANS, per_line)
            name = f"{SPANS:,} spans, {per_line} to a line, {'+'.join(faults) or 'clean'}"
            against_loop(name, 15 if faults else 10)
        write(path, edits.edited_file(0, manual, [edits.deletion], texts=300)[0])
        against_loop("4,200 spans in 300 texts, each edited", 100)
        write(path, [after_an_emoji(random.Random(n), manual) for n in range(4000)])
        against_loop("4,000 texts of 40 words after an emoji, five spans in UTF-16", 15)
        table("Against a bare loop", ["file", "loop", "audit", "ratio", "target", ""], rows)

        rows = []
        for edit in (edits.title, edits.several, edits.line_relative, edits.tags_removed):
            times = []
            for size in (200, 2000):
                file = edits.edited_file(0, manual * 5, [edit], texts=1, spans=size, length=size)
                write(path, file[0])
                times.append(best(lambda: command(path), 2))
            ratio = times[1] / times[0]
            rows.append([edit.__name__, *map(ms, times), f"{ratio:.1f}", 15, verdict(ratio <= 15)])
        table("One long text", ["edit", "200 spans", "2,000", "ratio", "target", ""], rows)


def memory():
    def peak(path):
        tracemalloc.start()
        command(path)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "spans.jsonl"
        for faults in ([], ["utf16"]):
            command(generated(path, faults, 2_500))  # so that imports are not counted
            small, large = (peak(generated(path, faults, n)) for n in (5_000, 50_000))
            sizes = (f"{size / 1e6:.2f} MB" for size in (small, large))
            rows.append(["+".join(faults) or "clean", *sizes, f"{large / small:.2f}"])
    table("Peak allocation", ["file", "5,000 spans", "50,000", "ratio"], rows)


if __name__ == "__main__":
    print(machine())
    parts = {part.__name__: part for part in (prose, repetitive, conventions, speed, memory)}
    for name in sys.argv[1:] or parts:
        parts.get(name, partial(corpus, name))()
