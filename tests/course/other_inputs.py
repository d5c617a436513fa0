"""A large sample of an exercise's domain that does not share the checker's blind spots.

More draws from the exercise's own generator would miss whatever it misses. So these inputs are
also altered, with characters that are listed here and not taken from ``spanlib.testing``.
"""

from random import Random

from spanlib._internal.testing.shrinking import change_all, change_at, parts, texts_in
from spanlib.course.checking import Fixture
from spanlib.course.checking.values import plain

CHARACTERS = [
    *"QÉñж字𠀋𐐷🙂ẞŉ℃²ﬂ\u2126\ufeff\u202f\u2009\v\u2029\t\n\r .*)$^|",
    *["n\u0303", "\r\n", "🇫🇮"],
]
RUNS = (11, 35, 105)
CODECS = [("utf-32-le", 4), ("utf-32-le", 4), ("utf-16-le", 2), ("utf-8", 1)]


def splice(random, args, new):
    """Put ``new`` into one text, perhaps into its quotes too, and move the offsets past it."""
    path, text = random.choice(texts_in(args))
    at, record = random.choice([0, random.randint(0, len(text))]), path[:-1]
    codec, width = random.choice(CODECS)
    low, by = (len(part.encode(codec, "replace")) // width for part in (text[:at], new))
    low += random.randint(0, 1)
    if random.random() < 0.7:
        args = change_at(args, record, lambda r: change_all(r, int, lambda n: n + by * (n >= low)))
    return change_at(
        args, path, lambda t: change_all(t, str, lambda _: text[:at] + new + text[at:])
    )


def insert_a_character(random, args):
    return splice(random, args, random.choice(CHARACTERS))


def insert_a_run(random, args):
    return splice(random, args, random.choice(["x", " ", "\n", "xy "]) * random.choice(RUNS))


def replace_everywhere(random, args, new=None):
    old = random.choice("".join(text for _, text in texts_in(args)) or "a")
    new = new(old) if new else random.choice(CHARACTERS)
    return change_all(args, str, lambda text: text.replace(old, new))


def stretch_everywhere(random, args):
    return replace_everywhere(random, args, lambda old: old * random.choice(RUNS[:2]))


def change_one_text(random, args):
    change = random.choice([str.upper, str.lower, str.strip, lambda text: text[:-1] + "x"])
    return change_at(args, random.choice(texts_in(args))[0], lambda t: change_all(t, str, change))


def nudge_a_number(random, args):
    path = random.choice([path for path, part in parts(args) if type(part) is int])
    return change_at(args, path, lambda n: n + random.choice([-2, -1, 1, 2]))


def slide_the_numbers(random, args):
    by, n = random.choice(RUNS), random.randrange(len(args))
    return change_at(args, random.choice([(), (n,)]), lambda a: change_all(a, int, by.__add__))


def repeat_an_item(random, args):
    path, items = random.choice([(p, x) for p, x in parts(args) if p and isinstance(x, list)])
    at, count = random.randrange(len(items)), random.choice(RUNS)
    return change_at(args, path, lambda _: [*items[:at], *[items[at]] * count, *items[at:]])


ON_TEXT = [insert_a_character, replace_everywhere] * 3
ON_TEXT += [insert_a_run, stretch_everywhere, change_one_text]
ON_ANYTHING = [nudge_a_number, nudge_a_number, slide_the_numbers, repeat_an_item]
LARGEST = 1500  # characters in the input's repr, to keep slow oracles quick


def other_inputs(exercise, count):
    random, found = Random(f"other inputs for {exercise.id}"), {}
    checked = [case.args for case in exercise.inputs]
    for _ in range(3 * count):
        if len(found) == count:
            break
        args = tuple(exercise.sample(random) if random.random() < 0.6 else random.choice(checked))
        try:
            for _ in range(random.choice([0, 1, 1, 1, 2])):
                args = random.choice(ON_ANYTHING + ON_TEXT * bool(texts_in(args)))(random, args)
            args = exercise.rebuild(*args) if exercise.rebuild else args
            if (key := repr(args)) not in found and len(key) < LARGEST:
                exercise.domain(*args)
                found[key] = Fixture("", args, plain(exercise.oracle(*args)))
        except Exception:
            continue  # the change does not apply, or it has left the domain
    return list(found.values())
