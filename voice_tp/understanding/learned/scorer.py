"""The form that each learned model takes: two opinions on every label, whose scores are added.

One opinion is a logistic regression on n-grams. The other is a network of one hidden layer on the sentence
encoder's output, and is left out where the encoder is missing.
"""

import zlib
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from voice_tp.understanding.learned.encoder import Vector


class _SparseRows:
    """A table without its zeros, which are five in six of the weights."""

    def __init__(self, table: np.ndarray) -> None:
        is_kept, self._width = table != 0, table.shape[1]
        self._values, self._counts = table[is_kept], is_kept.sum(axis=1, dtype=np.int32)
        self._columns = np.broadcast_to(np.arange(self._width, dtype=np.uint8), table.shape)[is_kept]
        self._ends = self._counts.cumsum(dtype=np.int32)

    def sum(self, rows: np.ndarray) -> np.ndarray:
        counts = self._counts[rows]
        places = np.arange(counts.sum()) + np.repeat(self._ends[rows] - counts.cumsum(), counts)
        return np.bincount(self._columns[places], self._values[places], self._width)


class Scorer:
    def __init__(self, weights: Mapping[str, Any]) -> None:
        self.labels = str(weights["labels"]).split()
        self._keys, self._ngrams = weights["ngram_keys"], _SparseRows(weights["ngram_weights"])
        self._step = float(weights["ngram_step"])  # the weights are whole numbers of these
        self._layers = [weights[name].astype(np.float32) for name in ("hidden", "hidden_bias", "output")]
        self._trust_alone, self._trust_ngrams, self._trust_encoder = weights["trust"]

    def scores(self, ngrams: Iterable[str], encoded: Vector | None) -> Vector:
        keys = np.array(keys_of(ngrams), np.uint32)
        rows = np.searchsorted(self._keys, keys).clip(max=len(self._keys) - 1)
        by_ngrams: Vector = self._ngrams.sum(rows[self._keys[rows] == keys]) * self._step / len(keys) ** 0.5
        if encoded is None:
            return by_ngrams * np.float32(self._trust_alone)
        hidden, bias, output = self._layers
        by_encoder = np.maximum(encoded @ hidden + bias, 0) @ output
        total: Vector = self._trust_ngrams * by_ngrams + self._trust_encoder * by_encoder
        return total

    def probabilities(self, ngrams: Iterable[str], encoded: Vector | None) -> dict[str, float]:
        return dict(
            zip(self.labels, softmax(self.scores(ngrams, encoded).astype(float)).tolist(), strict=True)
        )


def keys_of(ngrams: Iterable[str]) -> list[int]:
    """A key is a checksum, which is shorter to store than its n-gram."""
    return sorted({zlib.crc32(ngram.encode()) for ngram in ngrams})


def softmax(scores: Vector) -> Vector:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Vector = odds / odds.sum(axis=-1, keepdims=True)
    return shares
