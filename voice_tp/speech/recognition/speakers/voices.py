"""The voices at one table, and whose an utterance is.

A voiceprint is taken to be the sum of three Gaussians: the room's, which everybody shares, the speaker's, and
the utterance's own. A few lessons leave a voice in doubt and more pin it down, so the same sum gives fair
odds after any number of them.
"""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from voice_tp.speech.recognition.speakers.voiceprint import Voiceprint, Weights, weights

STRANGER = ""
STRANGERS = 0.2  # the share of utterances that are no player's, unless the priors say

_KEPT = 24  # lessons for each person: the latest
_WRONG = 0.05  # the share of lessons that are somebody else's voice
_FULL = 70  # frames. A shorter print is less exact; nothing shows how much a longer one may be trusted.
_ROOM = 1.0  # how much rooms and microphones vary, as against one person's prints

_Array = NDArray[np.floating]
_Tally = tuple[list[str], _Array, _Array]  # people, and the sum and the count of each one's lessons


class Voices:
    """Held in memory only."""

    def __init__(self, model: Weights | None = None) -> None:
        self._model = model or weights()
        self._lessons: dict[int, tuple[str, Voiceprint]] = {}  # the oldest first
        self._tally: _Tally | None = None  # kept until the lessons change

    def __repr__(self) -> str:
        return "Voices()"

    def learn(self, lesson: int, person: str, print: Voiceprint) -> None:
        """Take this to be the person's voice, in place of any earlier lesson with the same number."""
        self.unlearn(lesson)
        self._lessons[lesson] = person, print
        for old in self._numbers(person)[:-_KEPT]:
            self.unlearn(old)

    def unlearn(self, lesson: int) -> None:
        self._lessons.pop(lesson, None)
        self._tally = None

    def forget(self, person: str) -> None:
        for lesson in self._numbers(person):
            self.unlearn(lesson)

    def knows(self, person: str) -> bool:
        return self.lessons(person) > 0

    def lessons(self, person: str) -> int:
        return len(self._numbers(person))

    def chances(self, print: Voiceprint, priors: Mapping[str, float]) -> dict[str, float]:
        """How likely it is that each of these people spoke, or a stranger (""). Priors are relative."""
        shares = {STRANGER: sum(priors.values()) * STRANGERS / (1 - STRANGERS) or 1.0, **priors}
        evidence = self.evidence(print)
        with np.errstate(divide="ignore"):
            scores = np.log(list(shares.values())) + [evidence.get(person, 0.0) for person in shares]
        return dict(zip(shares, np.exp(scores - np.logaddexp.reduce(scores)).tolist(), strict=True))

    def name(self, print: Voiceprint, people: Iterable[str]) -> str:
        """Which of these people spoke, or "" if that is in doubt."""
        chances = self.chances(print, dict.fromkeys(people, 1.0))
        best = max(chances, key=chances.__getitem__)
        return best if self.knows(best) and chances[best] >= self._model["sure"] else STRANGER

    def evidence(self, print: Voiceprint) -> dict[str, float]:
        """For each known person, the log of how much better they explain the print than a stranger does."""
        if not self._lessons:
            return {}
        people, sums, counts = self._tally = self._tally or self._tallied()
        ratios = self._ratios(print.point, np.array(_worth(print)), sums, counts)
        return dict(zip(people, ratios.tolist(), strict=True))

    def _tallied(self) -> _Tally:
        people = sorted({person for person, _ in self._lessons.values()})
        owners = np.array([[whose == person for whose, _ in self._lessons.values()] for person in people])
        points = np.array([taught.point for _, taught in self._lessons.values()])
        worth = np.array([_worth(taught) for _, taught in self._lessons.values()])
        counted = owners * worth * self._trust(owners, points, worth)
        return people, counted @ points, counted.sum(axis=1)

    def _trust(self, owners: NDArray[np.bool], points: _Array, worth: _Array) -> _Array:
        """The chance that each lesson was right, going by all the others."""
        counted = owners * worth
        sums = counted @ points - counted.T[..., None] * points[:, None]
        ratios = self._ratios(points, worth, sums, counted.sum(axis=1) - counted.T)
        # A wrong lesson is as likely to be from a stranger, whose ratio is 0, as from each other player.
        rivals = np.logaddexp.reduce(np.where(owners.T, 0, ratios), axis=1) + np.log(_WRONG / len(owners))
        own = ratios[owners.T]
        trust: _Array = np.exp(own - np.logaddexp(own, rivals))
        return trust

    def _ratios(self, point: _Array, worth: _Array, sums: _Array, counts: _Array) -> _Array:
        """From each person's sum and count of lessons. Any leading axes hold separate questions."""
        spread, counts = self._model["spread"], counts[..., None]
        point, scatter = point[..., None, :], 1 / worth[..., None, None]
        unsettled = 1 / (1 + counts * spread)  # the share of a voice's variance that its lessons leave
        room_doubt = 1 / (1 / _ROOM + (counts * unsettled).sum(axis=-2, keepdims=True))
        room = room_doubt * (sums * unsettled).sum(axis=-2, keepdims=True)
        voices = unsettled * (room + spread * sums)
        known = _log_density(point - voices, scatter + unsettled * (spread + unsettled * room_doubt))
        unknown = _log_density(point - room, scatter + spread + room_doubt)
        # Real prints are not quite Gaussian, which makes the plain ratio too sure of itself.
        scale, shift = self._model["calibration"]
        ratios: _Array = scale * (known - unknown) + shift * np.minimum(counts[..., 0], 1)
        return ratios

    def _numbers(self, person: str) -> list[int]:
        return [lesson for lesson, (whose, _) in self._lessons.items() if whose == person]


def _worth(print: Voiceprint) -> float:
    return float(min(print.frames / _FULL, 1) ** 0.5)


def _log_density(offset: _Array, variance: _Array) -> _Array:
    density: _Array = -(offset**2 / variance + np.log(variance)).sum(axis=-1) / 2
    return density
