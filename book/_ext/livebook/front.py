"""The front page's figure. All of its views travel with the page, which so needs no Python."""

from spanlib.course import kit

TEXT = "Big 🍕 19.50 €"
PRICE = "19.50"


def show(text: str, start: int, end: int) -> kit.View:
    units, points = kit.unit_axis(text, "utf16"), kit.unit_axis(text)
    selected = text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le", "surrogatepass")
    sliced, numbers = text[start:end], f"{start} to {end}"
    rows: list[kit.Row] = [
        kit.Bars("selects", [kit.Bar(start, end, numbers, axis=units, drag=("start", "end"))]),
        kit.Ticks("browser", units),
        kit.Text("text", text),
        kit.Ticks("Python", points),
        kit.Bars("slices", [kit.Bar(start, end, numbers, "mark", points)]),
    ]
    message = f"The browser selects {kit.quoted(selected)}. Python slices {kit.quoted(sliced)}."
    return kit.View(kit.Picture(rows, message), selected == sliced if selected else None, message)


START = TEXT.index(PRICE) + 1  # as the browser counts
SURPRISE = kit.compact(
    "one-emoji",
    "Drag the blue handles. Where do the two agree?",
    show,
    text=TEXT,
    start=START,
    end=START + len(PRICE),
)
