"""What the book's audit box does with a pasted span."""

import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from spanlib.course.web.audits import audit_span, from_literal

TEXTS = st.text(st.sampled_from("a'\"\\/nb \r\n\b\f\ufeff😀é"))


@pytest.mark.parametrize("write", [repr, ascii, json.dumps])
@given(text=TEXTS)
@example(text='"She said so"')
def test_a_pasted_literal_gives_its_text(write, text):
    assert from_literal(f"{write(text)}\n") == text


def test_the_quotes_may_be_left_out():
    assert from_literal(r"""It\'s "5"\r\n""") == """It's "5"\r\n"""


def test_a_pasted_span_with_no_known_cause_gets_a_suggestion_and_no_repair():
    span = ("His father had chest pain.", 19, 29, "chest pain")
    shown = audit_span(*span, escapes=False, unit=None, assume="", book="/")["html"]
    assert "Perhaps start at 15, and end at 25" in shown
    assert "repaired copy" not in shown
