"""How a picture's rows are laid out."""

import re

import pytest

from spanlib.course import kit
from spanlib.course.pictures.columns import Columns


@pytest.mark.parametrize("text_is_below", [True, False])
def test_ticks_point_at_their_text(text_is_below):
    rows = [kit.Text("text", "a"), kit.Ticks("offset", {0: 0}, names={0: "zero"})]
    drawn = kit.Picture(rows[::-1] if text_is_below else rows, "")._repr_html_()
    tick = re.search(r"top:(\d+)px;width:0px", drawn)[1]
    number = re.search(r"top:(\d+)px[^>]*>zero", drawn)[1]
    assert (int(tick) > int(number)) == text_is_below


def test_an_emoji_or_a_longer_number_does_not_make_some_letters_wider():
    text = "a wrapped 🎁 for you"
    indexes = kit.token_boxes("index", [str(index) for index in range(len(text))])
    columns = Columns([kit.Text("text", text), indexes], 0, len(text))
    assert len({columns.x(n + 1) - columns.x(n) for n in range(len(text))}) == 1
