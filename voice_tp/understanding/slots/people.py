"""Takes the details out of what is said about a person: their age, tastes, team and name."""

import re

from voice_tp.english.figures import figures_in
from voice_tp.english.words import plain_words

_FIRST_PERSON = re.compile(r"\b(?:i|i'm|i'll|i'd|i've|im|me|my|mine|myself)\b")
_BEFORE_A_SUBJECT = re.compile(
    r".*\b(?:loves?|likes?|adores?|enjoys?|hates?|dislikes?|stand|into|at|about|on|of|with|more|fewer|less|no|enough"
    r"|is|are) "
)
_AFTER_A_SUBJECT = re.compile(
    r"(?: (?:questions?|cards?|ones|stuff|please|thanks|too|a lot|fan|any ?more|for .*))+$"
)
_NO_SUBJECT = re.compile(r"(?:you|it|that|this|me|him|her|us|them|to|when|how|my|your|his|our)\b")
_LONGEST_SUBJECT = 3  # words
_BEFORE_A_SOUND = re.compile(
    r"(?i).*\b(?:pronounced|said|sounds|say it|pronounce it|(?:say|pronounce) .+? (?=as|like))"
    r"(?: ?(?:as|like|more like))?[\s:,]+"
)
_OWN_TEAM = re.compile(
    r"(?i)\b(?:(?:our|my) team(?:'s)?(?: name)?|call (?:us|ourselves)|we(?:'re| are))"
    r"(?: (?:is|to|be|called|now|will|should|as))* (?:the )?(.+?)(?: please| now)?$"
)
_DENIAL = re.compile(r"(?i)(?:\bnot|\bwasn['\u2019]?t) [\w'-]+|\b[\w-]+ (?:didn['\u2019]?t|did not|never)\b")
_AGAINST = re.compile(r"(?i)\b(?:against|versus|vs?|take on|takes on)\b")
_HOW_MANY_TEAMS = re.compile(r"(\w+) (?:teams|sides|groups)\b")


def speaks_of_self(text: str) -> bool:
    return bool(_FIRST_PERSON.search(plain_words(text)))


def without_denials(text: str) -> str:
    """Leaves Tom out of "that was Ella, not Tom"."""
    return _DENIAL.sub("", text)


def age_in(text: str) -> float | None:
    return next((int(figure) for figure in reversed(figures_in(text)) if figure > 1), None)


def subject_in(text: str) -> str:
    """What is liked or disliked, in the speaker's words; "" if that is no subject, as in "Mum loves you"."""
    said = _AFTER_A_SUBJECT.sub("", plain_words(text))
    subject = _BEFORE_A_SUBJECT.sub("", said).removeprefix("the ")
    is_subject = (
        subject != said and len(subject.split()) <= _LONGEST_SUBJECT and not _NO_SUBJECT.match(subject)
    )
    return subject if is_subject else ""


def sound_of_name(text: str) -> tuple[str, str]:
    """The words that say whose name it is, and its sound: "Niamh is pronounced" and "neeve"."""
    before = _BEFORE_A_SOUND.match(text)
    return (before[0], plain_words(text[before.end() :]).removesuffix(" please")) if before else (text, "")


def other_side_in(text: str) -> str:
    """The words after "against"."""
    return "".join(_AGAINST.split(text)[1:2])


def team_count_in(text: str) -> float | None:
    found = _HOW_MANY_TEAMS.search(plain_words(text))
    return next(iter(figures_in(found[1])), None) if found else None


def asks_for_less(text: str) -> bool:
    """The sentence model is easily misled by the "more" in "no more"."""
    return bool(re.search(r"\b(?:no|any) more\b", plain_words(text)))


def own_team_name_in(text: str) -> str:
    found = _OWN_TEAM.search(text.strip(" .!?"))
    return found[1] if found else ""
