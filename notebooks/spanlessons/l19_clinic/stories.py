"""Lesson 19: who reports a bug, and in what words.

Any story can meet any fault, so its wording cannot give a cause away. The reporters' own guesses
are all wrong.
"""

from typing import NamedTuple


class Story(NamedTuple):
    """``words`` has ``{quote}`` and ``{got}``. In ``sentence``, brackets mark the selection."""

    reporter: str
    words: str
    sentence: str


STORIES = [
    Story(
        "A support agent",
        "I marked {quote} in a ticket, for a colleague. They opened it and saw {got} marked. "
        "Now they think that I cannot use a mouse.",
        "My [router] is dead",
    ),
    Story(
        "A data labeller",
        "I labelled {quote} as a city. The export says that the city is {got}. I have done four "
        "thousand of these, so please tell me that it is only this one.",
        "Fly to [Porto] today",
    ),
    Story(
        "A lawyer",
        "My comment belongs to {quote}. In the client's copy it is attached to {got}. We sign on "
        "Friday.",
        "Pay in [30 days] or less",
    ),
    Story(
        "A nurse",
        "I highlighted {quote} in the handover note. After I saved, the highlight was on {got}. "
        "Could it be the new tablets?",
        "Give [5 mg] at bedtime",
    ),
    Story(
        "A teacher",
        "I underlined the mistake {quote} in a pupil's homework. The pupil sees a line under "
        "{got}, and asks what is wrong with it.",
        "We [goed] to the zoo",
    ),
    Story(
        "A privacy officer",
        "I chose {quote} to be hidden. The preview hides {got}. I have stopped all exports until "
        "someone explains this.",
        "My PIN is [4821] I think",
    ),
    Story(
        "A translator",
        "I added {quote} to our list of terms. The list now has {got}. I cleared my cache, as "
        "you always tell me to.",
        "Open the [valve] slowly",
    ),
    Story(
        "A moderator",
        "I flagged {quote} in a post. The warning to its author quotes {got}. The author has "
        "appealed, and I would too.",
        "You are a [clown] to me",
    ),
    Story(
        "A researcher",
        "I saved {quote} from an interview. My notebook shows {got}. It worked last week, so I "
        "suspect the update.",
        "I felt [ignored] at work",
    ),
    Story(
        "A bookkeeper",
        "I picked {quote} as the total of an invoice. The form was filled with {got}. Maybe it "
        "does not like numbers?",
        "Total [1290] due in May",
    ),
    Story(
        "A fact checker",
        "I linked a source to {quote}. On the published page, the link is on {got}. Three readers "
        "have complained.",
        "Rents [doubled] last year",
    ),
    Story(
        "A recruiter",
        "I tagged {quote} as a skill. The profile now lists the skill {got}. Nobody is hiring for "
        "that.",
        "I know [Kotlin] and SQL",
    ),
    Story(
        "A tester",
        "Steps: select {quote}, save, reload. Expected: the same selection. Actual: {got}. It "
        "happens in every browser that I have.",
        "The [upload] timed out",
    ),
    Story(
        "A librarian",
        "I selected {quote} for the subject index. The index has gained an entry for {got}. Our "
        "network is slow, if that matters.",
        "A book on [bees] and wax",
    ),
    Story(
        "A cook",
        "I marked {quote} for guests with allergies. The menu prints {got} in red. This is "
        "the one thing that has to be right.",
        "Add [peanuts] and stir",
    ),
    Story(
        "A dispatcher",
        "I highlighted {quote} for the driver. The driver's phone highlights {got}. It is an old "
        "phone, so perhaps that is why.",
        "Use the [north] gate only",
    ),
]
