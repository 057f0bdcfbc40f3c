"""MiniLM, which places words of like meaning near each other."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice_tp.judge.verdict import Card
from voice_tp.models.onnx import open_session
from voice_tp.models.rewriting import lean_sentence_encoder
from voice_tp.understanding.learned.features import normalised

Vector = NDArray[np.float32]

MASK, UNKNOWN = "[MASK]", "[UNK]"

_MOST_PIECES = 48
_MOST_IN_A_WORD = 5


def unit(vector: Vector) -> Vector:
    return vector / np.float32(np.linalg.norm(vector))


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(lean_sentence_encoder(folder))
        pieces = (folder / "vocab.txt").read_text("utf-8").split("\n")
        self._ids = {piece: number for number, piece in enumerate(pieces)}
        self.encode = lru_cache(maxsize=64)(self._encode)

    def features(self, text: str, card: Card | None) -> Vector:
        """Normalised text's meaning, and how near that is to the open question's and to its answer's."""
        meaning = self.encode(text)
        if card is None:
            return np.append(meaning, np.zeros(3, np.float32))
        question, answer = (self.encode(normalised(each)) for each in (card.question, card.answers[0]))
        return np.append(meaning, np.array([0.3, meaning @ question, meaning @ answer], np.float32))

    def _encode(self, text: str) -> Vector:
        return unit(self._run([self._pieces_of(word) for word in text.split()]).mean(axis=0))

    def in_context(self, words: Sequence[str]) -> Vector:
        """A row for each word, which tells of the words round it too. A word may be `MASK` or `UNKNOWN`."""
        pieces = [
            [word] if word in (MASK, UNKNOWN) else self._pieces_of(word)[:_MOST_IN_A_WORD] for word in words
        ]
        vectors, ends = (
            self._run(pieces, most=len(words) * _MOST_IN_A_WORD)[1:],
            np.cumsum([len(each) for each in pieces]),
        )
        return np.array(
            [
                unit(vectors[end - len(each) : end].mean(axis=0))
                for each, end in zip(pieces, ends, strict=True)
            ]
        )

    def _run(self, words: Sequence[Sequence[str]], most: int = _MOST_PIECES) -> Vector:
        pieces = [piece for word in words for piece in word][:most]
        ids = np.array([[self._ids[each] for each in ("[CLS]", *pieces, "[SEP]")]], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vectors: Vector = self._session.run(None, inputs)[0][0]
        return vectors

    def _pieces_of(self, word: str) -> list[str]:
        return [piece for part in word.replace("'", " ' ").split() for piece in self._pieces(part)] or [
            UNKNOWN
        ]

    def _pieces(self, word: str) -> Iterator[str]:
        """WordPiece. Normalised text needs no more of BERT's tokenizer than this."""
        start, word = 0, word[:_MOST_PIECES]
        while start < len(word):
            marked = (("##" if start else "") + word[start:end] for end in range(len(word), start, -1))
            piece = next((each for each in marked if each in self._ids), None)
            yield piece or UNKNOWN
            start += len(piece.removeprefix("##")) if piece else len(word)
