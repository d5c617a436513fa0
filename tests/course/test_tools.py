"""The reader's own text: through the real libraries, and through the browser's tokenizers."""

import socket
import sys
from itertools import product
from pathlib import Path
from random import Random

import huggingface_hub
import pytest
from tokenizers import Tokenizer

from spanlib import SpanError
from spanlib.course import catalog, recorded
from spanlib.course.pictures.explorer import step
from spanlib.course.tools import libraries
from spanlib.testing import TEXTS
from tests.course.test_recorded import WINDOWED, download, real_encoding, real_split
from tests.support import ROOT

OWN = "Dr. Ngô isn't in 서울 👩🏽‍⚕️, is she?\r\n  No."
# What tokenizers treat specially, beyond the course's hard texts.
AWKWARD = [
    *["[SEP]", "[UNK]", "[CLS", "<|endoftext|>", "##", "'s", "'ll", "'S", "a" * 101, "½²٣", "$^`"],
    *["\x00", "\x0b", "\x1c", "\x7f", "\x85", "\ue000", "\ufffd", "\u3000", "  ", " \n ", "\t"],
]


def hard_strings(count):
    prose = (ROOT / "LICENSE").read_text(encoding="utf-8")
    texts = [text.encode("utf-8", "ignore").decode() for text in TEXTS.values()]
    random = Random(0)

    def part():
        text = random.choice([prose, *random.choices(texts, k=3)])
        start = random.randint(0, len(text))
        return text[start : start + 12] if random.random() < 0.75 else random.choice(AWKWARD)

    return ["".join(part() for _ in range(random.randint(0, 6))) for _ in range(count)]


@pytest.fixture
def browser(monkeypatch, tmp_path):
    """Stands in for the book, whose build packs each vocabulary as a package."""
    for name, (_, package) in recorded.PLAIN.items():
        download(libraries.MODELS[name])
        saved = huggingface_hub.try_to_load_from_cache(libraries.MODELS[name], "tokenizer.json")
        (tmp_path / package).mkdir()
        (tmp_path / package / "__init__.py").touch()
        (tmp_path / package / "data").write_bytes(Path(saved).read_bytes())
        monkeypatch.delitem(sys.modules, package, raising=False)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(libraries, "in_browser", lambda: True)


@pytest.mark.slow
@pytest.mark.parametrize("name", recorded.PLAIN)
def test_the_browsers_tokenizer_equals_the_real_one_on_10_000_hard_strings(browser, name):
    real, ours = download(libraries.MODELS[name]), recorded._plain(name)
    strings = hard_strings(10_000)
    for text, theirs in zip(strings, real.encode_batch(strings), strict=True):
        expected = zip(theirs.tokens, theirs.offsets, theirs.word_ids, strict=True)
        assert ours.tokens(text) == [(piece, *span, word) for piece, span, word in expected], text
        assert ours.decode(theirs.tokens) == real.decode(theirs.ids), text


def test_a_browser_takes_any_text_or_says_what_will(browser):
    for name in recorded.PLAIN:
        assert recorded.encode(name, OWN)._asdict() == real_encoding(name, OWN)
    with pytest.raises(SpanError, match="choose bert-base-cased or gpt2"):
        recorded.tokenize("xlm-roberta-base", OWN)
    with pytest.raises(SpanError, match="cannot run in a browser"):
        recorded.split(OWN, 10, 2)


@pytest.mark.slow
@pytest.mark.parametrize("name", libraries.MODELS)
def test_any_text_goes_to_the_real_libraries(name):
    assert real_encoding(name, OWN) == recorded.encode(name, OWN)._asdict()
    assert real_split(OWN, 9, 3, name) == recorded.split(OWN, 9, 3, name)._asdict()


def assert_windows_are_the_librarys(name, calls):
    real = Tokenizer.from_str(download(libraries.MODELS[name]).to_str())
    for text, length, stride, question in calls:
        strategy = "only_first" if question is None else "only_second"
        real.enable_truncation(length, stride=stride, strategy=strategy)
        first = real.encode(text) if question is None else real.encode(question, text)
        expected = [
            (each.tokens, [list(pair) for pair in each.offsets], each.sequence_ids, each.word_ids)
            for each in [first, *first.overflowing]
        ]
        call = (text, length, stride, question)
        assert recorded.windows(name, *call) == expected, call


def hard_windows(count):
    random = Random(0)
    for text in hard_strings(count):
        question = random.choice([None, "", "Où est 東?"])
        yield text, random.randint(16, 24), random.randint(0, 3), question


@pytest.mark.slow
@pytest.mark.parametrize("name", recorded.PLAIN)
def test_the_browsers_windows_equal_the_real_librarys(browser, name):
    assert_windows_are_the_librarys(name, hard_windows(1000))


@pytest.mark.slow
@pytest.mark.parametrize("name", libraries.MODELS)
def test_windows_equal_the_real_librarys_and_recorded_ones_do_not_need_it(name, monkeypatch):
    assert_windows_are_the_librarys(name, hard_windows(100))
    monkeypatch.delattr(libraries, "tokenizer")
    sizes = product(range(12, 22), range(4))
    calls = product(WINDOWED, sizes, [None, "Where to?"])
    assert_windows_are_the_librarys(name, [(text, *size, asked) for text, size, asked in calls])


def test_without_the_libraries_only_the_lessons_inputs_work(monkeypatch):
    monkeypatch.setattr(libraries, "find_spec", lambda _: None)
    libraries.tokenizer.cache_clear()
    assert recorded.tokenize("gpt2", "Peruvian coffee").pieces == ["Per", "uvian", "Ġcoffee"]
    pins = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    assert all(requirement in pins for requirement in libraries.REQUIREMENTS.values())
    with pytest.raises(SpanError, match="pip install tokenizers=="):
        recorded.tokenize("gpt2", OWN)
    with pytest.raises(SpanError, match="pip install langchain-text-splitters=="):
        recorded.split(OWN, 10, 2)


def test_a_download_is_announced_before_it_starts(monkeypatch, capsys):
    said = []

    def offline(*_, **_options):
        said.append(capsys.readouterr().out)
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_: None)
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", offline)
    monkeypatch.setattr(libraries, "_failures", {})
    libraries.tokenizer.cache_clear()
    with pytest.raises(SpanError, match="could not be downloaded"):
        recorded.tokenize("gpt2", OWN)
    assert "Downloading the vocabulary of gpt2" in said[0]


def test_a_network_that_does_not_answer_is_asked_once_and_the_presets_still_work(monkeypatch):
    explorer = next(each for each in catalog.lessons() if each.slug[:2] == "09").explorers[0]
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_: None)
    monkeypatch.setattr(libraries, "_failures", {})
    monkeypatch.setattr(libraries, "SECONDS_TO_CONNECT", 0.2)
    libraries.tokenizer.cache_clear()
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        monkeypatch.setattr(huggingface_hub, "hf_hub_url", lambda *_: url)
        for text in ["my own text", "my own text, and more"]:
            view = step(explorer, change={"text": text})
            assert "could not be downloaded" in view["message"]
        for name, preset in view["presets"]:
            assert step(explorer, view["state"], preset)["picture"], name
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: recorded.encode("bert", OWN), "bert-base-cased"),
        (lambda: recorded.encode("gpt2", "a\ud83d"), "half of a UTF-16 pair at 1"),
        (lambda: recorded.split(OWN, 3, 4), "overlap from 0 up to the size"),
        (lambda: recorded.windows("gpt2", WINDOWED[0], 4, 4), "stride from 0 to 3"),
        (lambda: recorded.windows("gpt2", WINDOWED[0], 3, 0, "Where to?"), "no room"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(SpanError, match=cause):
        call()
