"""Records the real tokenizers and splitter again, and compares with what the lessons ship.

To record a new input, add it to TEXTS, SPLITS or WINDOWED and rewrite the file:

python -m tests.course.test_recorded
"""

import json
import re
from functools import cache
from importlib.metadata import version

import pytest
from langchain_text_splitters import MarkdownHeaderTextSplitter, RecursiveCharacterTextSplitter
from tokenizers import Tokenizer

from spanlib import course, span_to_tokens
from spanlib.course import recorded
from spanlib.course.tools.libraries import MODELS
from tests.lessons import markdown
from tests.support import ROOT, missing

FILE = ROOT / "spanlib" / "course" / "recorded.json"
LIBRARIES = ["tokenizers", "langchain-text-splitters"]
TEXTS = [
    "Kim left Oslo last May",
    "Fly to 東京 today",
    "Tea 🫖 time",
    "Peruvian coffee",
    "Meet Zoë in Tromsø",
    "A cafe\u0301 in Rio",
    "東京都に住む",
]
SPLITS = [
    ("Soup:\nNo nuts.\n\nCake:\nNo nuts.", 10, 0, None),
    ("Stir the pot and let it rest", 16, 8, None),
    ("Stir the pot and let it rest", 5, 2, "gpt2"),
    ("tea\npie\nbun\njam", 7, 3, None),
    ("tea\ntea\ntea\ntea", 7, 3, None),
    ("tea\ntea\ntea\ntea", 8, 4, None),
    # Learners' copies of the first edition ask for these.
    ("ab ab ab ab", 5, 2, None),
    ("ab cd ef gh", 5, 2, None),
    ("ab ab ab ab", 6, 3, None),
]
# Lesson 16's texts and questions. Their tokens can be cut into windows of any length.
WINDOWED = [
    "We sailed from Tromsø to New York City in May.",
    "Where to?",
    "We flew to 東京 in May.",
    "",
]


@cache
def download(model):
    try:
        return Tokenizer.from_pretrained(model)
    except Exception as error:  # the hub's client has many ways to say that it is offline
        missing(f"{model} could not be downloaded: {error}")


def real_encoding(tokenizer, text):
    real = download(MODELS[tokenizer])
    encoding = real.encode(text)
    return {
        "pieces": encoding.tokens,
        "offsets": [list(pair) for pair in encoding.offsets],
        "decoded": [real.decode(encoding.ids[: i + 1]) for i in range(len(encoding.ids))],
    }


def real_tokens(tokenizer, text):
    real = download(MODELS[tokenizer]).encode(text, add_special_tokens=False)
    columns = zip(real.tokens, real.offsets, real.word_ids, strict=True)
    return [[piece, *span, word] for piece, span, word in columns]


def real_split(text, size, overlap, tokenizer):
    def count_tokens(piece):
        return len(download(MODELS[tokenizer]).encode(piece).ids)

    documents = RecursiveCharacterTextSplitter(
        chunk_size=size,
        chunk_overlap=overlap,
        length_function=count_tokens if tokenizer else len,
        add_start_index=True,
    ).create_documents([text])
    return {
        "chunks": [document.page_content for document in documents],
        "start_indexes": [document.metadata["start_index"] for document in documents],
    }


def record():
    """The whole file, with one line for each input so that a diff can be read."""
    encodings = [
        {"tokenizer": name, "text": text} | real_encoding(name, text)
        for text in TEXTS
        for name in MODELS
    ]
    keys = ("text", "size", "overlap", "tokenizer")
    splits = [dict(zip(keys, call, strict=True)) | real_split(*call) for call in SPLITS]
    windowed = [
        {"tokenizer": name, "text": text, "tokens": real_tokens(name, text)}
        for text in WINDOWED
        for name in MODELS
    ]
    head = {"version": 1, "libraries": {n: version(n) for n in LIBRARIES}, "models": MODELS}
    parts = [f'"{key}": {json.dumps(value)}' for key, value in head.items()]
    for key, entries in (("encodings", encodings), ("splits", splits), ("windowed", windowed)):
        lines = ",\n".join(f"  {json.dumps(entry, ensure_ascii=False)}" for entry in entries)
        parts.append(f'"{key}": [\n{lines}\n]')
    return "{\n" + ",\n".join(parts) + "\n}\n"


@pytest.mark.parametrize("tokenizer", MODELS)
def test_the_real_tokenizer_gives_what_was_recorded(tokenizer):
    for text in TEXTS:
        assert recorded.encode(tokenizer, text)._asdict() == real_encoding(tokenizer, text)


@pytest.mark.parametrize("call", SPLITS)
def test_the_real_splitter_gives_what_was_recorded(call):
    assert recorded.split(*call)._asdict() == real_split(*call)


def test_the_file_holds_nothing_else_and_names_the_pinned_libraries():
    shipped = json.loads(FILE.read_text(encoding="utf-8"))
    assert (shipped["version"], shipped["models"]) == (1, MODELS)
    assert len(shipped["encodings"]) == len(TEXTS) * len(MODELS)
    assert len(shipped["splits"]) == len(SPLITS)
    assert len(shipped["windowed"]) == len(WINDOWED) * len(MODELS)
    pins = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    lessons = markdown("09-subword-tokens") + markdown("10-locating-chunks")
    for name in LIBRARIES:
        pin = f"{name}=={shipped['libraries'][name]}"
        assert pin in pins
        assert pin in lessons


def test_changing_a_result_does_not_change_the_recording():
    recorded.encode("gpt2", TEXTS[0]).offsets[0][0] = 99
    recorded.split(*SPLITS[0]).chunks.clear()
    assert recorded.encode("gpt2", TEXTS[0]).offsets[0][0] == 0
    assert recorded.split(*SPLITS[0]).chunks


def run_own_lines(slug, heading="### At work", **namespace):
    """Run the lines that a lesson gives for the real tokenizer or splitter."""
    section = markdown(slug).split(heading)[1].split("\n### ")[0]
    (code,) = re.findall(r"```python\n(.*?)```", section, re.DOTALL)
    exec(code, namespace)
    return namespace


def test_lesson_09_connects_a_real_tokenizer(capsys):
    download(MODELS["gpt2"])
    run_own_lines("09-subword-tokens", token_range=span_to_tokens)
    shown = re.findall(r"^print\(.*\)  # (.*)", markdown("09-subword-tokens"), re.MULTILINE)
    assert capsys.readouterr().out.splitlines() == shown != []


def test_lesson_10_connects_a_real_splitter():
    chunks = run_own_lines("10-locating-chunks", "### Run a real splitter", menu=SPLITS[0][0])[
        "chunks"
    ]
    assert chunks == ["Soup:", "No nuts.", "Cake:", "No nuts."]


def test_the_markdown_splitter_rewrites_its_text():
    (chunk,) = MarkdownHeaderTextSplitter([("#", "title")]).split_text("Stir.\n\nServe.")
    assert chunk.page_content == "Stir.  \nServe."


def test_lesson_09_is_right_about_char_to_token():
    text = "Fly to 東京 today"
    assert download(MODELS["gpt2"]).encode(text).char_to_token(8) == 5
    assert recorded.encode("gpt2", text).offsets[5:7] == [[8, 9], [8, 9]]


def test_lesson_09_breaks_its_suspect_with_what_roberta_really_gives():
    roberta = download("FacebookAI/roberta-base")
    offsets = roberta.encode("New  York", add_special_tokens=False).offsets
    tokens = [list(pair) for pair in offsets]
    assert f"my_tokens = {tokens}" in markdown("09-subword-tokens")
    assert course.check("token-range-break", (tokens, [0, 9])).passed


if __name__ == "__main__":
    FILE.write_text(record(), encoding="utf-8", newline="\n")
    print("recorded", FILE.name)
