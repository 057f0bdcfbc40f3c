"""A beam search through Moonshine's transcripts, steered by what is likely to have been said."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from voice_tp.english.words import plain_words
from voice_tp.speech.recognition.moonshine.network import END, START, Moonshine, Past

Steering: TypeAlias = Callable[[str, bool], float]  # a bonus for some words, and whether they have ended

_BEAM = 8
_BRANCHES = 10
_BEHIND_FINISHED, _BEHIND_BEST = 2.0, 6.0


@dataclass(frozen=True, slots=True)
class Transcript:
    words: str
    likelihood: float  # the log likelihood, by Moonshine alone
    score: float  # the likelihood plus the steering's bonus


_NOTHING = Transcript("", -np.inf, -np.inf)


@dataclass(frozen=True, slots=True)
class _Branch:
    tokens: tuple[int, ...]
    sentence: Transcript
    parent: int = 0  # its row at the last step


def search(model: Moonshine, sound: np.ndarray, steering: Steering, most_tokens: int) -> list[Transcript]:
    """Finished transcripts, likeliest first. There are none if the speech is too long to finish."""
    beam, past = [_Branch((START,), Transcript("", 0, 0))], Past()
    finished: dict[str, Transcript] = {}
    for _ in range(most_tokens):
        latest, parents = [each.tokens[-1] for each in beam], [each.parent for each in beam]
        chances, past = model.step(sound, latest, past, parents)
        grown: dict[str, _Branch] = {}
        branches = _branches(model, beam, chances, steering)
        for written, branch in sorted(branches, key=lambda each: -each[1].sentence.score):
            sentence = branch.sentence
            if branch.tokens[-1] != END:
                grown.setdefault(written.lower(), branch)
            elif sentence.words and sentence.score > finished.get(sentence.words, _NOTHING).score:
                finished[sentence.words] = sentence
        floor = max(
            max((each.score for each in finished.values()), default=-np.inf) - _BEHIND_FINISHED,
            max((each.sentence.score for each in grown.values()), default=0) - _BEHIND_BEST,
        )
        beam = [each for each in grown.values() if each.sentence.score > floor][:_BEAM]
        if not beam:
            break
    return sorted(finished.values(), key=lambda each: -each.score)


def _branches(
    model: Moonshine, beam: list[_Branch], chances: np.ndarray, steering: Steering
) -> list[tuple[str, _Branch]]:
    """Each way to go on by one token, and how it is written."""
    found = []
    for row, parent in enumerate(beam):
        for token in np.argpartition(chances[row], -_BRANCHES)[-_BRANCHES:].tolist():
            tokens = (*parent.tokens, token)
            written = model.text(tokens)
            words, likelihood = plain_words(written), parent.sentence.likelihood + float(chances[row, token])
            sentence = Transcript(words, likelihood, likelihood + steering(words, token == END))
            found.append((written, _Branch(tokens, sentence, row)))
    return found
