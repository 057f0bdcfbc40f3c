"""Moonshine as a second judge of what Vosk leaves in doubt.

It is a poor transcriber of lone words, but a good scorer: each text is forced through its decoder, which
says how likely those very words are. It writes capitals and numerals, so a text is tried in each form.
Whole sentences it transcribes better than Vosk does, once it is steered towards the talk of a games table.
"""

import logging
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
from num2words import num2words

from voice_tp.errors import UserError
from voice_tp.models import folders
from voice_tp.models.catalogue import SECOND_OPINION
from voice_tp.speech.recognition.moonshine.network import END, START, Moonshine, Past
from voice_tp.speech.recognition.moonshine.sentence_search import search
from voice_tp.speech.recognition.moonshine.table_talk import TableTalk
from voice_tp.speech.recognition.vosk.decoders import RATE, Pcm
from voice_tp.understanding.utterance import Reading

Tokens = tuple[int, ...]

log = logging.getLogger(__name__)

_TOKENS_A_SECOND = 5  # a faster rate means that the model is repeating itself
_LONGEST_TEXT = 80  # letters
_SENTENCES = 3
_HALF_TRUSTED = -8.0  # a log likelihood: below it, the steering has made more of the words than the sound has


class SecondOpinion:
    def __init__(self, folder: Path) -> None:
        self._model = Moonshine(folder)

    def on(self, audio: Pcm, texts: Iterable[str]) -> tuple[Reading, ...]:
        """Moonshine's own transcript and then each of `texts`, all with their log likelihoods."""
        forms = [(text, form) for text in texts for form in _written_forms(text[:_LONGEST_TEXT])]
        rows = [tuple(self._model.tokens(form)) for _, form in forms]
        most_tokens = round(_TOKENS_A_SECOND * len(audio) / RATE) + 2
        own, likelihoods = self._decode(self._model.encode(audio), set(rows), most_tokens)
        scores: dict[str, float] = {}
        for (text, _), row in zip(forms, rows, strict=True):
            scores[text] = float(np.logaddexp(scores.get(text, -np.inf), likelihoods[row]))
        return (own, *(Reading(text, score) for text, score in scores.items()))

    def sentences(self, audio: Pcm, talk: TableTalk) -> tuple[Reading, ...]:
        """The likeliest transcripts, with log chances. The chances sum to under 1, as all may be wrong."""
        most_tokens = round((_TOKENS_A_SECOND + 1) * len(audio) / RATE) + 3  # with room for punctuation
        found = search(self._model, self._model.encode(audio), talk.bonus, most_tokens)
        scores = {each: each.score - talk.disagreement(each.words) for each in found}
        if not (best := sorted(found, key=lambda each: -scores[each])[:_SENTENCES]):
            return ()
        doubt = np.logaddexp(0, (_HALF_TRUSTED - best[0].likelihood) / 2)
        total = np.logaddexp.reduce([scores[each] for each in best]) + doubt
        return tuple(Reading(each.words, float(scores[each] - total)) for each in best)

    def _decode(
        self, sound: np.ndarray, wanted: set[Tokens], most_tokens: int
    ) -> tuple[Reading, dict[Tokens, float]]:
        """Moonshine's own transcript, and the log likelihood of each wanted text.

        They are all decoded side by side, since a step costs little more for several texts than for one.
        """
        endings, past, parents = self._model.endings, Past(), [0]
        beginnings: dict[Tokens, float] = {(): 0.0}  # of texts, with the log likelihood so far
        ended: dict[Tokens, float] = {}
        own: Tokens = ()
        while beginnings:
            latest = [(START, *each)[-1] for each in beginnings]
            chances, past = self._model.step(sound, latest, past, parents)
            longer: dict[Tokens, float] = {}
            parents = []
            for row, (begun, score) in enumerate(beginnings.items()):
                ended[begun] = score + float(np.logaddexp.reduce(chances[row, endings]))
                best = int(chances[row].argmax())
                has_ended = best == END or (best in endings and bool(begun)) or len(begun) == most_tokens
                own = (*own, best) if begun == own and not has_ended else own
                onward = {each[len(begun)] for each in (own, *wanted) if _starts(each, begun)}
                longer |= {(*begun, token): score + float(chances[row, token]) for token in sorted(onward)}
                parents += [row] * len(onward)
            beginnings = longer
        return Reading(self._model.text(own).lower(), ended[own]), ended


def _starts(tokens: Tokens, beginning: Tokens) -> bool:
    return len(tokens) > len(beginning) and tokens[: len(beginning)] == beginning


def open_second_opinion() -> SecondOpinion | None:
    """None where the model is missing or damaged: Vosk works alone."""
    folder = folders.find(SECOND_OPINION)
    try:
        return SecondOpinion(folder) if folder else None
    except UserError as problem:
        log.warning("%s", problem)
        return None


def _written_forms(text: str) -> list[str]:
    titled = " ".join(word[:1].upper() + word[1:] for word in text.split())
    return list(dict.fromkeys((text[:1].upper() + text[1:], titled, _numerals().get(text, titled))))


@cache
def _numerals() -> dict[str, str]:
    said = ((num2words(number, to="year" if number > 1000 else "cardinal"), number) for number in range(2100))
    return {words.replace("-", " "): str(number) for words, number in said}
