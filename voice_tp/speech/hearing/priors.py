"""How likely a run of words is at a prompt, before a sound is heard.

A cost is minus the log of a prior, in the units of the decoder's scores: a phrase that costs 3 more
than another must fit the sound better by 3 to beat it.
"""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from rapidfuzz import fuzz

from voice_tp.speech.hearing.decoders import UNKNOWN
from voice_tp.speech.hearing.vocabulary import Vocabulary

# What a phrase costs, by how much the prompt invites it.
CERTAIN = 0.0  # the card's answer
INVITED = 1.0  # its other wordings; an option
LIKELY = 2.0  # a decoy; a command; a name
USUAL = 3.0  # a lead-in; a filler; another number
POSSIBLE = 4.0  # part of the answer
UNLIKELY = 5.0  # a command, a pass or thinking aloud, at a question
REMOTE = 6.0  # another card's answer
UNEXPECTED = 7.5  # any other word, or none

RESPELT = -2.0  # makes up for a guessed pronunciation's poor fit
LONGEST_PHRASE = 24  # words

_NEXT_STRAY = 3.0
_EVERYDAY, _PER_RARITY = 10.0, 0.3  # a stray word costs more if it is rarer than this
_MISPLACED = 2.5  # a stray word after an answer, a filler at the end, or a lead-in to nothing
_NEAR_ENOUGH = 80  # percent of a guessed pronunciation
_HUM = re.compile(r"[hdDgk]?[R^]m|h?m|[@aY]m")
_BROAD_SOUNDS = str.maketrans("@^cWYERIeoOUbdgvDzZJNy", "aaaaaaaiiuuuptkfTsSCni")


class Kind(Enum):
    CONTENT = auto()
    OPENING = auto()  # belongs before content
    FREE = auto()  # may stand anywhere


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str  # differs from the words listened for where those are a respelling
    cost: float
    kind: Kind = Kind.CONTENT


class Account(NamedTuple):
    """A run of words, read as listed phrases and stray words."""

    cost: float = 0.0
    text: str = ""
    is_listed: bool = True  # no word is stray
    has_content: bool = False
    ends_astray: bool = False
    ends_open: bool = False

    def with_phrase(self, phrase: Phrase) -> "Account":
        is_content = phrase.kind is Kind.CONTENT
        return Account(
            self.cost + phrase.cost + POSSIBLE * (self.has_content and is_content),
            f"{self.text} {phrase.text}".strip(),
            self.is_listed,
            self.has_content or is_content,
            ends_open=phrase.kind is Kind.OPENING,
        )

    def with_stray(self, word: str, rarity: float) -> "Account":
        cost = _NEXT_STRAY if self.ends_astray else UNEXPECTED + _MISPLACED * self.has_content
        cost += _PER_RARITY * max(rarity - _EVERYDAY, 0)
        return Account(self.cost + cost, f"{self.text} {word}".strip(), False, True, ends_astray=True)


@dataclass(frozen=True, slots=True)
class Priors:
    vocabulary: Vocabulary
    listed: dict[str, Phrase] = field(default_factory=dict)  # by the words to listen for
    guessed: dict[str, Phrase] = field(default_factory=dict)  # those with unknown words, by their sound

    def add(self, words: str, phrase: Phrase) -> None:
        if words not in self.listed or phrase.cost < self.listed[words].cost:
            self.listed[words] = phrase
            if words != phrase.text:
                self.guessed[self._broad_sound(words)] = phrase

    def weights(self) -> dict[str, int]:
        """The likelier a phrase, the worse it may fit and still matter, so the harder to look for it."""
        return {words: max(1, round(100 / 3 ** max(each.cost, 0))) for words, each in self.listed.items()}

    def split_opening(self, text: str) -> tuple[str, str]:
        """The lead-ins and fillers that some words begin with, and the rest."""
        words, start = text.split(), 0
        for end in range(1, len(words)):
            phrases = (self.listed.get(" ".join(words[at:end])) for at in range(start + 1))
            if any(phrase and phrase.kind is not Kind.CONTENT for phrase in phrases):
                start = end
        return " ".join(words[:start]), " ".join(words[start:])

    def account_for(self, text: str) -> Account:
        """The cheapest reading of some words."""
        words = text.split()
        if not words:
            return Account(UNEXPECTED, is_listed=False)
        accounts = [Account()]
        for end, word in enumerate(words, 1):
            ways = [accounts[-1].with_stray("" if word == UNKNOWN else word, self.vocabulary.rarity(word))]
            for start in range(max(0, end - LONGEST_PHRASE), end):
                if phrase := self._phrase(" ".join(words[start:end])):
                    ways.append(accounts[start].with_phrase(phrase))
            accounts.append(
                min(ways, key=lambda way: way.cost + _MISPLACED * (way.ends_open and end == len(words)))
            )
        best = accounts[-1]
        return best._replace(cost=best.cost + _MISPLACED * best.ends_open)

    def _phrase(self, words: str) -> Phrase | None:
        if words in self.listed:
            return self.listed[words]
        if " " not in words and _HUM.fullmatch(self.vocabulary.sound(words)):
            return Phrase("um", POSSIBLE, Kind.OPENING)
        if not self.guessed:
            return None
        # Nobody knows just how an unknown word is said, so anything that sounds much like it will do.
        sound = self._broad_sound(words)
        likeness, nearest = max((fuzz.ratio(sound, each), each) for each in self.guessed)
        phrase = self.guessed[nearest]
        return Phrase(phrase.text, phrase.cost + UNEXPECTED) if likeness >= _NEAR_ENOUGH else None

    def _broad_sound(self, words: str) -> str:
        return self.vocabulary.sound(words).translate(_BROAD_SOUNDS)
