"""What a player might say at a prompt, and how likely each thing is before a sound is heard.

A cost is minus the log of a prior, so it is in the same units as the decoder's scores: a phrase that
costs 3 more than another must fit the sound better by 3 to beat it.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import NamedTuple

from num2words import num2words
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from voice_tp.host.listening import ADDRESS, Expectation
from voice_tp.host.phrases import plain_words
from voice_tp.judge import talk
from voice_tp.judge.answers import judge
from voice_tp.judge.spoken import ways_to_say
from voice_tp.judge.verdict import Card, Verdict
from voice_tp.speech.hearing import names
from voice_tp.speech.hearing.decoders import UNKNOWN
from voice_tp.speech.hearing.respelling import respellings
from voice_tp.speech.hearing.vocabulary import Vocabulary

ANSWER = 0.0
OTHER_WORDING = 1.0
DECOY = 2.0
SIBLING = 3.5
PART_OF_ANSWER = 4.0
DECK_ANSWER = 6.0
OPTION = 3.0
COMMAND = 5.0
NAME = 3.0
TALK = 3.0
FILLER = 5.0
NOTHING = 7.0
RESPELT = -2.0
UNEXPECTED = 4.0
PER_RARITY = 0.3
COMMONEST = 10.0
ANOTHER_PHRASE = 3.0
ONLY_LEAD_IN = 2.0

POLITE_OPENINGS = ("i'll take", "let's go", "let's do", "go for", "go", "please")
POLITE_ENDINGS = ("please", "thanks")

_NUMBERS = (*range(20), *range(20, 100, 10))
_FAMILIES = (
    [num2words(number) for number in _NUMBERS],
    [num2words(number, to="ordinal") for number in _NUMBERS],
    ["north", "south", "east", "west"],
    ["northern", "southern", "eastern", "western"],
)
_HUMS = ("hmmm", "huh")  # the model reads "hmm" as three letters
_SOUND_ALIKES = 30
_NEAR_DECK_ANSWERS = 8
_MOST_WAYS = 6
_MOST_WORDINGS = 12
_LONGEST_PHRASE = 24  # words


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str  # differs from the words to listen for where those are a respelling
    cost: float
    is_talk: bool = False  # goes around an answer


class DeckAnswers:
    """The deck's answers are the likeliest wrong ones, and the best names for them."""

    def __init__(self, answers: Iterable[str], vocabulary: Vocabulary) -> None:
        plain = {plain_words(answer).removeprefix("the ") for answer in answers}
        self._answers = sorted(filter(vocabulary.knows, plain))
        self._sounds = [vocabulary.sound(answer) for answer in self._answers]

    def near(self, sound: str) -> list[str]:
        scorer = Levenshtein.normalized_distance
        found = process.extract(
            sound, self._sounds, scorer=scorer, limit=_NEAR_DECK_ANSWERS, score_cutoff=0.5
        )
        return [self._answers[at] for _, _, at in found]

    def continues(self, text: str) -> bool:
        return _continues(self._answers, text)


class Candidates:
    """The phrases for one prompt."""

    def __init__(self, expectation: Expectation, vocabulary: Vocabulary, deck: DeckAnswers) -> None:
        self._vocabulary, self._deck = vocabulary, deck
        self._card = expectation.card
        self._listed: dict[str, Candidate] = {}
        self._rivals: list[str] = []
        self._respelt: dict[str, list[str]] = {}
        self._answer_sound = ""
        self._sought: list[str] = []  # the sounds that can make a long utterance matter
        if expectation.card:
            self._add_card(expectation.card)
        if expectation.team:
            self._add_talk(talk.COMMITMENTS, ANSWER)
            self._sought = [vocabulary.sound(phrase) for phrase in talk.COMMITMENTS]
        if expectation.names:
            self._add_all(filter(vocabulary.knows, names.common_names()), NAME)
            self._add_talk(names.CONNECTIVES, OTHER_WORDING)
        self._add_all(expectation.options, COMMAND if expectation.card else OPTION)
        self._add_all(expectation.commands, COMMAND)
        self._whole = sorted({each.text for each in self._listed.values()})
        self._add_talk((*talk.FILLERS, *_HUMS, "the", "a"), FILLER)
        if expectation.commands:
            self._add_talk([ADDRESS], TALK)
        if expectation.options:
            self._add_talk((*POLITE_OPENINGS, *POLITE_ENDINGS), COMMAND)
        if expectation.card:
            self._add_talk(talk.LEAD_INS, TALK)
            self._add_talk((*talk.THINKING, *talk.PASSES), COMMAND)

    def with_guesses(self, guesses: list[str]) -> "Field":
        """Everything that competes for one utterance, given what the transcriber made of it."""
        listed = dict(self._listed)
        if self._card:
            for answer in self._deck.near(
                self._vocabulary.sound(judge(self._card, guesses[0]).heard.lower())
            ):
                listed.setdefault(answer, Candidate(answer, DECK_ANSWER))
        return Field(listed, [*self._rivals, *filter(None, guesses)], self._vocabulary)

    def is_lurking_in(self, text: str) -> bool:
        """Whether something that would count sounds as if it may be among these words."""
        sound = self._vocabulary.sound(text)
        return any(fuzz.partial_ratio(sought, sound) >= 70 for sought in self._sought)

    def continues(self, text: str) -> bool:
        """Whether these words are the start of a longer phrase that might be said."""
        return _continues(self._whole, text) or (self._card is not None and self._deck.continues(text))

    def is_short(self, text: str) -> bool:
        """Whether these words take much less time to say than the card's answer."""
        return len(self._vocabulary.sound(text.lower())) < 0.7 * len(self._answer_sound)

    def resembles_answer(self, text: str) -> bool:
        return fuzz.ratio(self._vocabulary.sound(text), self._answer_sound) >= 60

    def _add_card(self, card: Card) -> None:
        ways = _ways(card.answers[0])
        for text in (*ways[:1], *_ways(card.spoken_answer)):
            self._add(text, ANSWER)
        self._add_all(ways, OTHER_WORDING)
        self._add_all((way for each in card.answers[1:_MOST_WORDINGS] for way in _ways(each)), OTHER_WORDING)
        for part in _parts(ways[0] if ways else ""):
            self._add(part, DECOY if judge(card, part).verdict is Verdict.RIGHT else PART_OF_ANSWER)
        self._sought = [self._vocabulary.sound(words) for words in self._listed]
        self._answer_sound = self._sought[0] if self._sought else ""
        for sound in dict.fromkeys(self._sought[:3]):
            self._rivals += self._vocabulary.sound_alikes(sound, _SOUND_ALIKES)
            self._add_all(self._deck.near(sound), DECK_ANSWER)
        self._add_all((way for each in card.decoys[:_MOST_WORDINGS] for way in _ways(each)[:2]), DECOY)
        self._add_all((other for way in ways[:2] for other in _siblings(way)), SIBLING)

    def _add_all(self, texts: Iterable[str], cost: float) -> None:
        for text in texts:
            self._add(text, cost)

    def _add_talk(self, phrases: Iterable[str], cost: float) -> None:
        for phrase in filter(self._vocabulary.knows, phrases):
            self._listed.setdefault(phrase, Candidate(phrase, cost, is_talk=True))

    def _add(self, text: str, cost: float) -> None:
        if len(text.split()) > _LONGEST_PHRASE:
            return
        if not self._vocabulary.knows(text):
            cost += RESPELT
        for spelling in islice(product(*map(self._spellings, text.split())), _MOST_WAYS):
            words = " ".join(spelling)
            if words and (words not in self._listed or cost < self._listed[words].cost):
                self._listed[words] = Candidate(text, cost)

    def _spellings(self, word: str) -> list[str]:
        if self._vocabulary.knows(word):
            return [word]
        if word not in self._respelt:
            plain = " ".join(ways_to_say(word)[:1])
            ways = product(*(self._respell(each) for each in plain.split()))
            self._respelt[word] = [" ".join(way) for way in islice(ways, _MOST_WAYS) if way]
        return self._respelt[word]

    def _respell(self, word: str) -> list[str]:
        return [word] if self._vocabulary.knows(word) else respellings(word, self._vocabulary)


@dataclass(frozen=True, slots=True)
class Field:
    """The expected phrases, and the unexpected ones that they must beat."""

    listed: dict[str, Candidate]
    rivals: list[str]
    vocabulary: Vocabulary

    def grammar(self) -> dict[str, int]:
        """The likelier a phrase, the worse it may fit and still matter, so the harder to look for it."""
        weights = {words: _weight(each.cost) for words, each in self.listed.items()}
        return dict.fromkeys(self.rivals, 1) | weights

    def explain(self, text: str) -> tuple[Candidate, bool]:
        """The cheapest reading of some words as listed phrases and stray words, and whether none is stray."""
        words = text.split()
        if not words:
            return Candidate("", NOTHING), False
        paths = [_Path()]
        for end, word in enumerate(words, 1):
            ways = [paths[-1].with_stray(word, self.vocabulary.rarity(word))]
            for start in range(max(0, end - _LONGEST_PHRASE), end):
                if phrase := self.listed.get(" ".join(words[start:end])):
                    ways.append(paths[start].with_phrase(phrase))
            paths.append(min(ways))
        best = paths[-1]
        leads_nowhere = not best.has_content and best.text.endswith(talk.LEAD_INS)
        return Candidate(best.text.strip(), best.cost + ONLY_LEAD_IN * leads_nowhere), best.is_listed


class _Path(NamedTuple):
    """One way to account for the first few words."""

    cost: float = 0.0
    text: str = ""
    has_content: bool = False
    is_listed: bool = True
    is_astray: bool = False  # it ends in a stray word

    def with_phrase(self, phrase: Candidate) -> "_Path":
        cost = self.cost + phrase.cost + ANOTHER_PHRASE * (self.has_content and not phrase.is_talk)
        return _Path(
            cost, f"{self.text} {phrase.text}", self.has_content or not phrase.is_talk, self.is_listed
        )

    def with_stray(self, word: str, rarity: float) -> "_Path":
        cost = self.cost + PER_RARITY * max(rarity, COMMONEST)
        if not self.is_astray:
            cost += UNEXPECTED + ANOTHER_PHRASE * self.has_content
        return _Path(cost, self.text if word == UNKNOWN else f"{self.text} {word}", True, False, True)


def _weight(cost: float) -> int:
    return 100 if cost <= 1 else 20 if cost <= 2 else 4 if cost <= 3.5 else 1


def _ways(answer: str) -> list[str]:
    """Without an article, which people add or drop as they like."""
    ways = (way.split() for way in ways_to_say(answer)[:_MOST_WAYS])
    return [" ".join(way[len(way) > 1 and way[0] in ("the", "a", "an") :]) for way in ways]


def _parts(text: str) -> list[str]:
    words = text.split()[:_MOST_WORDINGS]
    return [" ".join(part) for at in range(1, len(words)) for part in (words[at:], words[:at])]


def _siblings(text: str) -> Iterator[str]:
    words = text.split()[:_MOST_WORDINGS]
    for (at, word), family in product(enumerate(words), _FAMILIES):
        if word in family:
            yield from (" ".join([*words[:at], other, *words[at + 1 :]]) for other in family)


def _continues(phrases: list[str], text: str) -> bool:
    at = bisect_left(phrases, f"{text} ")
    return at < len(phrases) and phrases[at].startswith(f"{text} ")
