"""Everything that touches Vosk.

Vosk kills the process on an empty grammar, and on a grammar changed in mid-utterance. So each grammar
gets a recognizer of its own, and always holds "[unk]".
"""

import json
import math
import shutil
import tempfile
from collections import Counter
from collections.abc import Mapping
from contextlib import chdir
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import vosk
from numpy.typing import NDArray

RATE = 16000
UNKNOWN = "[unk]"

Pcm = NDArray[np.int16]

_CHUNK_FRAMES = 51  # the network is twice as fast on half a second at a time
_FRAME = RATE // 100
_LOOKAHEAD = 32 * _FRAME  # what the network must hear past a chunk to decode it
_SETTINGS = {
    # The wide lattice keeps the runners-up, whose scores say how sure the winner is.
    # Kaldi would follow 200 paths even where one is far ahead, for a quarter more work and the same words.
    "model.conf": (
        f"--frames-per-chunk={_CHUNK_FRAMES} --beam=10 --lattice-beam=8 --min-active=20 --max-active=400"
    ),
    # The listener adds its own dither, so that the same audio always gets the same verdict.
    "mfcc.conf": "--dither=0",
}
_LIFETIME = 40 * RATE  # samples of speech, after which the transcriber replaces its recognizer
_GRAMMAR_WEIGHT = 0.9  # the weight that Vosk gives the grammar in its alternatives' scores
_HALF = math.log(2)


@dataclass(frozen=True, slots=True)
class Hypothesis:
    words: str
    score: float  # a log likelihood: comparable only with others for the same audio


def load_model(folder: Path) -> Any:
    """Vosk takes settings only from the model's folder, so it is shown a stand-in with ours added."""
    vosk.SetLogLevel(-2)
    try:
        with tempfile.TemporaryDirectory(prefix="voice-tp-") as scratch:
            return _open(_stand_in(folder.resolve(), Path(scratch)))
    except OSError:  # a full or read-only disk: the stock settings hear less well, but they hear
        return _open(folder)


def _open(folder: Path) -> Any:
    """On Windows, Vosk cannot open a path with an accent in it, such as a user's name."""
    if str(folder).isascii():
        return vosk.Model(str(folder))
    with chdir(folder):
        return vosk.Model(".")


def _stand_in(folder: Path, scratch: Path) -> Path:
    (scratch / "conf").mkdir()
    for name, settings in _SETTINGS.items():
        stock = (folder / "conf" / name).read_text("utf-8")
        (scratch / "conf" / name).write_text("\n".join([stock, *settings.split(), ""]), "utf-8")
    for part in ("am", "graph", "ivector"):
        try:
            (scratch / part).symlink_to(folder / part)
        except OSError:  # Windows keeps links for administrators
            shutil.copytree(folder / part, scratch / part)
    return scratch


class Transcriber:
    """Follows speech with the whole vocabulary, expecting nothing."""

    def __init__(self, model: Any) -> None:
        self._model = model
        self._renew()

    def feed(self, samples: Pcm) -> None:
        if self._is_spent:
            self._renew()
        self._fed += len(samples)
        self._recognizer.AcceptWaveform(samples.tobytes())

    def finish(self) -> list[Hypothesis]:
        """What was said since the last call, likeliest first. Never an empty list."""
        self._is_spent = self._fed > _LIFETIME
        return _finish(self._recognizer)

    def _renew(self) -> None:
        """Starts a new recognizer, since one in use grows by a megabyte for each second of speech.

        That is its cache of the graph, so a shorter life would cost far more CPU.
        """
        self._recognizer = vosk.KaldiRecognizer(self._model, RATE)
        self._recognizer.SetMaxAlternatives(10)
        self._fed, self._is_spent = 0, False


def score_phrases(model: Any, phrases: Mapping[str, int], samples: Pcm) -> list[Hypothesis]:
    """How well the likeliest runs of these phrases fit the sound, and nothing but the sound.

    A phrase's number is how hard to look for it. That steers the search, and is taken out of the scores.
    """
    grammar = [phrase for phrase, weight in {**phrases, UNKNOWN: 1}.items() for _ in range(weight)]
    recognizer = vosk.KaldiRecognizer(model, RATE, json.dumps(grammar, ensure_ascii=False))
    recognizer.SetMaxAlternatives(40)
    # Vosk adapts to a voice and a room as it listens, too late for a short answer. So it hears this twice.
    recognizer.AcceptWaveform(_rehearsal(samples).tobytes())
    recognizer.Reset()
    recognizer.AcceptWaveform(samples[15 * _FRAME :].tobytes())
    bigrams = _Bigrams({**phrases, UNKNOWN: 1})
    return [
        Hypothesis(each.words, each.score + _GRAMMAR_WEIGHT * bigrams.cost(each.words))
        for each in _finish(recognizer)
    ]


def _rehearsal(samples: Pcm) -> Pcm:
    """The audio, with enough of its opening quiet after it that no speech is left over undecoded."""
    chunk = _CHUNK_FRAMES * _FRAME
    length = math.ceil((len(samples) - 10 * _FRAME) / chunk) * chunk + _LOOKAHEAD
    quiet = samples[: 15 * _FRAME]
    return np.concatenate([samples, np.resize(np.append(quiet, quiet[::-1]), length - len(samples))])


def _finish(recognizer: Any) -> list[Hypothesis]:
    found = json.loads(recognizer.FinalResult()).get("alternatives", ())
    hypotheses = [Hypothesis(" ".join(each["text"].split()), each["confidence"]) for each in found]
    return hypotheses or [Hypothesis("", 0)]


class _Bigrams:
    """The language model that Vosk makes of a grammar: word pairs, backing off to words at even odds."""

    def __init__(self, phrases: Mapping[str, int]) -> None:
        self._words: Counter[str] = Counter()
        self._pairs: Counter[tuple[str, str]] = Counter()
        for phrase, weight in phrases.items():
            words = [*phrase.split(), ""]
            for word in words:
                self._words[word] += weight
            for pair in pairwise(words):
                self._pairs[pair] += weight
        self._total = self._words.total()

    def cost(self, text: str) -> float:
        words = [*text.split(), ""]
        return self._alone(words[0]) + sum(self._after(*pair) for pair in pairwise(words))

    def _alone(self, word: str) -> float:
        return _HALF + math.log(self._total / max(self._words[word], 1))

    def _after(self, first: str, second: str) -> float:
        together = self._pairs[first, second]
        directly = math.log(self._words[first] / together) if together else math.inf
        return _HALF + min(directly, self._alone(second))
