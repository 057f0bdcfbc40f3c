"""The words that the model knows, and how they sound."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voice_tp.speech.recognition.vosk.graph_files import Dictionary

_EVERYDAY = 14.5  # a rarity: about the commonest 33,000 words
_RAREST = 18.0


class Vocabulary:
    """Sounds are strings with one letter a phone. The tables stay in arrays, at a fifth of a dict's size."""

    def __init__(self, dictionary: Dictionary) -> None:
        spellings, rarities = dictionary.spellings[dictionary.words], dictionary.rarities[dictionary.words]
        by_spelling = np.argsort(spellings, kind="stable")
        self._spellings, self._rarities = spellings[by_spelling], rarities[by_spelling]
        self._sounds = dictionary.sounds[by_spelling]
        self._by_sound = np.lexsort((self._rarities, self._sounds))
        sounds = self._sounds[self._by_sound]
        is_first = np.append(True, sounds[1:] != sounds[:-1])
        self._everyday = self._by_sound[is_first & (self._rarities[self._by_sound] < _EVERYDAY)]
        self._everyday_sounds = [sound.decode() for sound in self._sounds[self._everyday].tolist()]
        self._look_up = lru_cache(maxsize=8192)(self._search)

    def knows(self, phrase: str) -> bool:
        words = phrase.split()
        return bool(words) and all(self._look_up(word)[0] for word in words)

    def sound(self, phrase: str) -> str:
        """The words run together. An unknown word adds nothing."""
        return "".join(self._look_up(word)[0] for word in phrase.split())

    def rarity(self, word: str) -> float:
        """Minus the log of the word's frequency: 3 for "the", 10 for "australia"."""
        return self._look_up(word)[1]

    def is_everyday(self, word: str) -> bool:
        return self.rarity(word) < _EVERYDAY

    def words_for(self, sounds: Iterable[str]) -> list[str | None]:
        """The commonest word with exactly each sound."""
        wanted = np.array([sound.encode() for sound in sounds], self._sounds.dtype)
        places = self._sounds.searchsorted(wanted, sorter=self._by_sound)
        at = self._by_sound[places.clip(max=len(self._sounds) - 1)]
        found = zip(self._spellings[at], self._sounds[at] == wanted, strict=True)
        return [word.decode() if is_exact else None for word, is_exact in found]

    def sound_alikes(self, sound: str, count: int) -> list[str]:
        """The everyday words most easily taken for this sound, homophones aside."""
        near = process.extract(
            sound,
            self._everyday_sounds,
            scorer=Levenshtein.distance,
            limit=5 * count,
            score_cutoff=1 + len(sound) // 2,
        )
        entries = ((edits, self._everyday[at]) for _, edits, at in near if edits)
        ranked = sorted((edits + 0.3 * self._rarities[entry], entry) for edits, entry in entries)
        return [self._spellings[entry].decode() for _, entry in ranked[:count]]

    def _search(self, word: str) -> tuple[str, float]:
        wanted = word.encode(errors="replace")
        # A longer key would make numpy widen the whole table.
        at = int(self._spellings.searchsorted(np.array(wanted, self._spellings.dtype)))
        if at == len(self._spellings) or self._spellings[at] != wanted:
            return "", _RAREST
        return self._sounds[at].decode(), min(float(self._rarities[at]), _RAREST)
