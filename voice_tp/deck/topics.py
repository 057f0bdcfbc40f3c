"""Which of the six standard categories a name or a question belongs to."""

import re
from collections import Counter
from functools import lru_cache

from voice_tp.deck.plain_text import keyword
from voice_tp.deck.question import STANDARD_CATEGORIES
from voice_tp.game.kinds import Colour

_SHORT_NAMES = {
    Colour.BLUE: "geo, geog",
    Colour.PINK: "ent",
    Colour.YELLOW: "hist",
    Colour.PURPLE: "brown, al, a l, art, literature, lit, art lit",
    Colour.GREEN: "sn, s n, science, nature, sci, sci nat",
    Colour.ORANGE: "sl, s l, sport, leisure",
}
_SUBJECTS = {
    Colour.BLUE: """geography geographie geografia place travel country countries capital city cities flag map
        river mountain ocean island continent landmark lake desert border sea holiday""",
    Colour.PINK: """entertainment film movie cinema tv television music song singer band album lyric pop rock
        celebrity celebrities actor actress cartoon animation anime manga comic video hollywood disney oscar
        musical sitcom radio showbiz superhero""",
    Colour.YELLOW: """history historical histoire historia geschichte war battle king queen emperor empire
        president politic royal royalty ancient medieval dynasty revolution treaty pharaoh""",
    Colour.PURPLE: """art artist literature book novel author writer poem poet poetry painting painter painted
        sculpture theatre theater opera ballet composer architecture myth mythology religion bible philosophy
        language english grammar spelling quotation quote shakespeare wrote""",
    Colour.GREEN: """science nature natural animal bird fish insect mammal dinosaur plant tree flower biology
        chemistry chemical element physic astronomy space planet math mathematic computer computing technology
        tech gadget invention medicine medical anatomy body weather geology pet garden wildlife""",
    Colour.ORANGE: """sport leisure game hobby hobbies food drink cooking cocktail football soccer rugby
        cricket tennis golf baseball basketball hockey boxing athletic olympic chess toy car vehicle""",
}
_WORD = re.compile("[a-z]+")


def _stem(name: str) -> str:
    return " ".join(word.removesuffix("s") for word in keyword(name).split() if word != "and")


_COLOUR_OF_NAME = {
    _stem(name): colour
    for colour in Colour
    for name in (STANDARD_CATEGORIES[colour], colour.word, *_SHORT_NAMES[colour].split(","))
}
_COLOUR_OF_WORD = {word.removesuffix("s"): c for c, words in _SUBJECTS.items() for word in words.split()}
_LONG_NAMES = [name for name in _COLOUR_OF_NAME if len(name) >= 7]


@lru_cache(maxsize=1024)
def standard_colour(name: str) -> Colour | None:
    """The colour that `name` spells out: a standard category, its short form, or the colour itself."""
    return _COLOUR_OF_NAME.get(_stem(name))


@lru_cache(maxsize=1024)
def subject_colour(name: str) -> Colour | None:
    """The colour that suits a subject such as "Entertainment: Books". The narrowest part decides."""
    from rapidfuzz import fuzz, process

    for part in reversed(name.split(":")):
        if (colour := standard_colour(part)) is not None:
            return colour
        for word in _stem(part).split():
            if word in _COLOUR_OF_WORD:
                return _COLOUR_OF_WORD[word]
    misspelt = process.extractOne(_stem(name), _LONG_NAMES, scorer=fuzz.ratio, score_cutoff=82)
    return _COLOUR_OF_NAME[misspelt[0]] if misspelt else None


def question_colour(text: str) -> Colour | None:
    """The colour that most of a question's telling words point to."""
    words = (word.removesuffix("s") for word in _WORD.findall(text.lower()))
    votes = Counter(_COLOUR_OF_WORD[word] for word in words if word in _COLOUR_OF_WORD)
    return max(votes, key=votes.__getitem__, default=None)
