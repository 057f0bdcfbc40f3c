"""Decides what an utterance amounts to, from its likeliest readings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from voice_tp.host.listening import ADDRESS, Expectation, Utterance
from voice_tp.judge.answers import judge
from voice_tp.judge.spoken import ways_to_say
from voice_tp.judge.talk import committed_answer
from voice_tp.judge.verdict import Card, Judgement, Verdict
from voice_tp.speech.hearing.candidates import FILLERS, POLITE_ENDINGS, POLITE_OPENINGS, Candidates
from voice_tp.speech.hearing.names import names_in

DOUBT = 4.0  # an answer that loses by less than this is asked for again
CLEAR = 1.5  # and so is one that beats a wrong answer by less than this
BRIEF = 3  # words
NAMES = 8

_NOT_UNDERSTOOD = Utterance("")
_UNSURE = Utterance("", Judgement(Verdict.UNSURE, ""))


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    score: float = 0.0  # the log of its odds, given the sound and the prompt
    is_listed: bool = False  # made of phrases that the prompt expects


class Interpreter:
    """Reads utterances for one prompt."""

    def __init__(self, expectation: Expectation, candidates: Candidates) -> None:
        self._expected, self._candidates = expectation, candidates
        self._earlier = ""

    def remember(self, text: str) -> None:
        """Keep talk that came to nothing, as a team's "final answer" may come before or after a pause."""
        self._earlier = text

    def is_right(self, text: str) -> bool:
        return _is_right(self._meaning(text))

    def decide(self, readings: Sequence[Reading], guesses: Sequence[str]) -> Utterance | None:
        """What to tell the host, given the readings and the transcriber's guesses, likeliest first."""
        best, transcript = readings[0], guesses[0]
        close = [each for each in readings[1:] if best.score - each.score < DOUBT]
        ties = [each for each in close if best.score - each.score < CLEAR]
        if self._expected.card:
            return self._decide_answer(best, close, ties, transcript)
        if meaning := self._meaning(best.text):
            if self._expected.names:
                return _NOT_UNDERSTOOD if self._may_be_other_names(best, ties, transcript) else meaning
            return _NOT_UNDERSTOOD if self._may_be_talk(meaning, best, close, guesses) else meaning
        is_brief = 0 < len(_without_fillers(best.text).split()) <= (NAMES if self._expected.names else BRIEF)
        is_asleep = not (self._expected.commands or self._expected.names)
        return _NOT_UNDERSTOOD if is_brief and not is_asleep else None

    def _may_be_talk(
        self, meaning: Utterance, best: Reading, close: list[Reading], guesses: Sequence[str]
    ) -> bool:
        """One word, or a blurred sound, is little evidence: it must win well, or be transcribed too."""
        blurred = self._expected.blurred
        if blurred and meaning.text in self._expected.options:
            return meaning not in map(self._meaning, guesses)  # a scrap of talk must not make a move
        if (" " in _without_fillers(best.text) and not blurred) or any(map(self._meaning, guesses)):
            return False
        return not all(self._meaning(each.text) for each in close)

    def _may_be_other_names(self, best: Reading, ties: list[Reading], transcript: str) -> bool:
        if best.text == transcript:
            return False
        sound = self._candidates.sound
        found = [sound(name) for name in names_in(best.text)]
        rivals = (names_in(each.text) for each in ties)
        return not best.is_listed or any(rival and list(map(sound, rival)) != found for rival in rivals)

    def _decide_answer(
        self, best: Reading, close: list[Reading], ties: list[Reading], transcript: str
    ) -> Utterance | None:
        meaning = self._meaning(best.text)
        if _is_right(meaning):
            return _UNSURE if any(_is_wrong(self._meaning(each.text)) for each in ties) else meaning
        is_agreed = _is_same(best.text, transcript)
        if not (is_agreed or best.is_listed) and any(_is_same(each.text, transcript) for each in ties):
            # The sound cannot choose, and the transcriber knows which words go together.
            written = self._meaning(transcript)
            meaning, is_agreed = written or meaning, bool(written)
        if meaning is None:
            is_talk = len(transcript.split()) >= BRIEF and self._meaning(transcript) is None
            if self._expected.team or not _without_fillers(best.text):
                return None
            if not (is_talk or is_agreed or best.is_listed):
                # Two decoders that cannot agree on a small word have more likely heard an answer badly.
                attempts = (each for reading in close if (each := self._meaning(reading.text)))
                meaning = next((each for each in attempts if each.judgement), None)
        if any(_is_right(self._meaning(each.text)) for each in close):
            return _UNSURE
        if best.is_listed or not (meaning and meaning.judgement):
            return meaning
        if is_agreed:
            # A long word that is heard badly comes out as several short ones.
            is_garbled = " " in meaning.text and self._candidates.resembles_answer(meaning.text)
            return _UNSURE if is_garbled and _is_wrong(meaning) else meaning
        is_wrong = _is_wrong(meaning) and not self._candidates.resembles_answer(best.text)
        return Utterance("", Judgement(Verdict.WRONG, "")) if is_wrong else _UNSURE

    def _meaning(self, text: str) -> Utterance | None:
        expected = self._expected
        said = _without_fillers(text)
        if said.startswith(f"{ADDRESS} "):
            asked = said.removeprefix(f"{ADDRESS} ")
            if phrase := _find(asked, (*expected.commands, *expected.options)):
                return Utterance(f"{ADDRESS} {phrase}" if phrase in expected.commands else phrase)
        phrase = _find(text, (*expected.options, *expected.commands))
        if expected.card:
            judgement = self._judge(expected.card, text)
            if judgement and (not phrase or _is_on_card(expected.card, judgement, said)):
                return Utterance(judgement.heard, judgement)
        if phrase:
            return Utterance(phrase)
        if expected.names and (found := names_in(text)):
            return Utterance(" and ".join(found))
        return None

    def _judge(self, card: Card, text: str) -> Judgement | None:
        answer: str | None = text
        if self._expected.team:
            answer = committed_answer(text)
            if not answer and text and not committed_answer(self._earlier):
                answer = committed_answer(f"{self._earlier}, {text}")
        judgement = judge(card, answer) if answer else None
        return judgement if judgement and judgement.attempt else None


def _is_right(meaning: Utterance | None) -> bool:
    return bool(meaning and meaning.judgement and meaning.judgement.verdict is Verdict.RIGHT)


def _is_wrong(meaning: Utterance | None) -> bool:
    judgement = meaning.judgement if meaning else None
    return bool(judgement and judgement.verdict is Verdict.WRONG and not judgement.passed)


def _is_same(one: str, other: str) -> bool:
    """The transcriber makes "the" of the noise before a word."""
    return one.removeprefix("the ") == other.removeprefix("the ")


def _is_on_card(card: Card, judgement: Judgement, said: str) -> bool:
    return judgement.verdict is Verdict.RIGHT or any(said in ways_to_say(decoy) for decoy in card.decoys)


def _without_fillers(text: str) -> str:
    return " ".join(word for word in text.split() if word not in FILLERS)


_POLITENESS = re.compile(rf"^(?:(?:{'|'.join(POLITE_OPENINGS)}) )+|(?: (?:{'|'.join(POLITE_ENDINGS)}))+$")


def _find(text: str, phrases: Sequence[str]) -> str | None:
    """The phrase that the whole text amounts to."""
    said = _without_fillers(text)
    bare = _POLITENESS.sub("", said)
    return next((each for each in (text, said, bare, bare.removeprefix("the ")) if each in phrases), None)
