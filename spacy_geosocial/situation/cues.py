"""The small words on which a post's meaning turns."""

import re
from collections.abc import Sequence
from typing import NamedTuple


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_DENIED_VERBS = "do does did is are was were has have had could would should need must ai wo ca".split()
NEGATIONS = words(
    "no not never none nobody nothing nowhere neither nor cannot without non noone nt hardly 🚫 ❌ ⛔ ✖ ≠"
) | {verb + ending for verb in _DENIED_VERBS for ending in ("n't", "nt")}
DOUBTS = words(
    "false fake hoax untrue wrong rumor rumors rumour rumours rumored rumoured unconfirmed unverified debunked "
    "deny denies denied lies myth incorrect retracted fakenews misinformation drill satire joke"
)
# What follows one of these has not happened, or may not have.
HEDGES = words(
    "will may might could would should can must shall if unless whether until till when once to be expected likely "
    "possible possibly perhaps maybe feared fear fears hope hopefully risk threat plan plans set going nearly almost"
)
REPORTING = words(
    "say says said saying report reports reported reportedly claim claims claimed tell tells told according "
    "warn warns warned believe believes believed think thinks allege alleges alleged allegedly confirms confirmed"
)
UNITS = dict(
    zip(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety".split(),
        [*range(21), *range(30, 100, 10)],
        strict=True,
    )
)
SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "lakh": 100_000, "million": 10**6, "billion": 10**9}
NUMBER_WORDS = words("first second third fourth fifth half double several lakhs") | {
    *UNITS,
    *SCALES,
    *(f"{scale}s" for scale in SCALES),
}
has_digit = re.compile(r"\d").search


def is_number(word: str) -> bool:
    return word in NUMBER_WORDS or bool(has_digit(word))


def is_doubted(wording: Sequence[str]) -> bool:
    """Whether a post may be about a claim, and not make it. "Not a drill" makes it."""
    if DOUBTS.isdisjoint(wording) and "true" not in wording:
        return False
    return any(
        (word in DOUBTS) == NEGATIONS.isdisjoint(wording[max(index - 2, 0) : index])
        for index, word in enumerate(wording)
        if word in DOUBTS or word == "true"
    )


HAZARDS = {
    form: kind
    for kind, names in {
        "quake": "earthquake quake tremor tsunami",
        "storm": "storm typhoon hurricane cyclone tornado flood flooding",
        "slide": "landslide mudslide avalanche",
        "fire": "fire wildfire bushfire blaze",
        "blast": "explosion blast bomb bombing",
        "crash": "crash derailment accident",
        "riot": "riot protest clash",
        **{name: name for name in ("collapse", "shooting", "eruption")},
    }.items()
    for name in names.split()
    for form in (name, f"{name}s", f"{name}es")
}


class State(NamedTuple):
    """One of two opposites: a road is `State("open", True)` or `State("open", False)`."""

    axis: str
    holds: bool


_OPPOSITES = {
    "open": (
        "open opened opens reopen reopened reopens reopening passable operational",
        "closed closes close shut shuts blocked impassable closure",
    ),
    "running": (
        "restored resumed resumes resume running working",
        "cancelled canceled suspended halted grounded outage outages out down off cut",
    ),
    "in force": ("issued declared imposed extended", "lifted expired rescinded"),
    "missing": ("missing unaccounted trapped stranded", "found located rescued freed reunited"),
    "alive": ("alive", "dead"),
    "safe": ("safe", "unsafe contaminated"),
    "standing": (
        "standing intact undamaged",
        "collapsed collapses destroyed damaged breached burst",
    ),
    "flooded": ("flooded submerged underwater", "dry"),
    "contained": ("contained extinguished", "uncontained"),
    "evacuated": ("evacuated", ""),
}
STATES = {
    word: State(axis, holds)
    for axis, sides in _OPPOSITES.items()
    for holds, side in zip((True, False), sides, strict=True)
    for word in side.split()
}
# These name a state only of a supply or a service: "power is out", but "help out".
PARTICLES = words("out down off cut back on up running working")
TURNING = NEGATIONS | DOUBTS | (STATES.keys() - PARTICLES) | (HEDGES - {"to", "be"}) | {"?", "correction"}
# None of these picks one thing out of several, as "second", "old" and "northern" do.
ORNAMENTS = words("the a an massive huge deadly powerful historic famous iconic devastating tragic terrible horrific")
# What news sites put before and after a headline.
LABELS = words(
    "breaking news update updates updated video videos photo photos pic pics picture pictures watch live latest just "
    "in new developing exclusive more read blog post fyi icymi gallery top story"
)
SERVICES = words("power electricity water gas phone internet network signal service line train flight bus light")
