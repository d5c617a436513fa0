"""Calls to the real libraries. They are optional, and have compiled parts that a browser lacks."""

import sys
import time
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from spanlib.spans import SpanError

if TYPE_CHECKING:
    from tokenizers import Tokenizer

MODELS = {
    "bert-base-cased": "google-bert/bert-base-cased",
    "gpt2": "openai-community/gpt2",
    "xlm-roberta-base": "FacebookAI/xlm-roberta-base",
}
VOCABULARY_FILE = "tokenizer.json"
# Version 1.0 of tokenizers gives no offsets.
REQUIREMENTS = {
    "tokenizers": "tokenizers==0.23.3",
    "langchain_text_splitters": "langchain-text-splitters==1.2.0",
}
SECONDS_TO_CONNECT = 3
SECONDS_BETWEEN_TRIES = 30  # An explorer asks again at every key that is typed.

_failures: dict[str, tuple[float, str]] = {}  # by tokenizer: when its download failed, and how


def in_browser() -> bool:
    return sys.platform == "emscripten"


@cache
def tokenizer(name: str) -> "Tokenizer":
    _require("tokenizers")
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(vocabulary(name)))


def vocabulary(name: str) -> Path:
    """The real tokenizer's file. It is downloaded once, and then read from the disk."""
    from huggingface_hub import try_to_load_from_cache

    path = try_to_load_from_cache(MODELS[name], VOCABULARY_FILE)
    if isinstance(path, str):
        return Path(path)
    if name not in _failures or time.monotonic() - _failures[name][0] > SECONDS_BETWEEN_TRIES:
        try:
            return _download(name)
        except Exception as error:  # The client has many ways to say that it is offline.
            _failures[name] = time.monotonic(), type(error).__name__
    raise SpanError(
        f"The vocabulary of {name} could not be downloaded ({_failures[name][1]}). "
        "Use one of the lesson's own texts, or go online and try again in half a minute."
    )


def _download(name: str) -> Path:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    print(f"Downloading the vocabulary of {name} from huggingface.co, once.")
    # This asks once. With no network, the download itself would retry for minutes.
    get_hf_file_metadata(hf_hub_url(MODELS[name], VOCABULARY_FILE), timeout=SECONDS_TO_CONNECT)
    return Path(hf_hub_download(MODELS[name], VOCABULARY_FILE))


def split(text: str, size: int, overlap: int, counted_by: str | None) -> list[tuple[str, int]]:
    """Each chunk of LangChain's splitter, with the ``start_index`` that it reports."""
    _require("langchain_text_splitters")
    from langchain_text_splitters import RecursiveCharacterTextSplitter

    def length(piece: str) -> int:
        return len(tokenizer(counted_by).encode(piece)) if counted_by else len(piece)

    splitter = RecursiveCharacterTextSplitter(
        chunk_size=size, chunk_overlap=overlap, length_function=length, add_start_index=True
    )
    documents = splitter.create_documents([text])
    return [(each.page_content, each.metadata["start_index"]) for each in documents]


def _require(module: str) -> None:
    if in_browser():
        raise SpanError(
            f"This input needs {module}, which cannot run in a browser. "
            "Use the lesson's own input here, or install the course and run it in JupyterLab."
        )
    if find_spec(module) is None:
        raise SpanError(
            f"This input needs {module}, which is not installed. Use the lesson's own input, "
            f"or run `%pip install {REQUIREMENTS[module]}` in a cell."
        )
