"""The numbers on which a repair depends. They were tuned with ``tests/benchmarks/audit.py``.

Costs are in bits: what costs one more is half as likely. They rank choices, and are no error rate.
"""

#: A span moves only if its place is this much likelier than all its other choices together.
MARGIN = 8.0
#: The same where few other spans bear the place out.
WIDE_MARGIN = 13.0
#: Explanations this close in cost are named together.
TIE = 1.0

#: Each cause of a convention that the file has not shown.
CAUSE = 4.5
#: Those costs weigh as much as this many texts of a file. It is few, as one program writes a file.
DEFAULT_WEIGHT = 0.1
#: Beneath edits, a cause must bring more than this many spans into line with their neighbours.
SPANS_PER_CAUSE = 2.5

#: That an edit falls between two given spans, at most.
EDIT = 5.0
#: That one took the words of a span, at least, and that it put more in their place than it took.
DELETION, REPLACED = 3.5, 2.0
#: That an edit has one given size. A small one is no likelier, so a near copy has no claim.
SIZE_OF_EDIT = 10.0

#: That a text was edited every few words, as when its tags are removed.
MANY_EDITS = 4.0
#: There, that the shift stays, and that it changes by one given amount up to a word's length.
#: Twice as much is a quarter as likely.
NO_SMALL_EDIT, SMALL_EDIT, WORD = 1.0, 6.0, 16
#: That it turns back towards zero, and that a small edit took the words of a span.
TURN, SMALL_GAP = 6.0, 3.0

#: That a quote stands inside a word, and that the stored end contradicts the quote's length.
CUTS_WORD, WRONG_END = 6.0, 7.0
#: The most that one match is worth, which is for a quote with no other copy near it.
RAREST = 11.0

#: Spans that touch may be one phrase, which recurs, unless together they have this many characters.
LONG_PHRASE = 40
#: A quote of this many is not likely to have stood in a text twice. Names of 50 often do.
LONG_QUOTE = 80
#: So many spans, texts or copies make a pattern, where fewer may be chance.
SEVERAL = 3
#: No shift moves anything in a file where more than this share of the wrong spans have no copy.
MISMATCHED = 0.5
#: Nor does a shift move anything in a text with more than this share of its spans left out.
LEFT_OUT = 0.4
#: A run of up to this many characters may have met a twin sentence, in a text that repeats itself:
#: one in which this share of the phrases of so many words have occurred before.
SENTENCE, RECURRING, PHRASE_WORDS = 200, 0.07, 5
