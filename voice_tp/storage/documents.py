"""A JSON file with a format number, which keeps its previous version and falls back to it."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter
from cattrs.strategies import configure_tagged_union

from voice_tp.errors import UserError
from voice_tp.game.state import Phase
from voice_tp.storage.atomic import write_atomically

T = TypeVar("T")

# Field and phase names are written as they stand, so renaming one needs a new format number.
_converter = make_converter()
configure_tagged_union(Phase, _converter, tag_name="phase")

_DAMAGE = (OSError, ValueError, KeyError, TypeError, RecursionError, BaseValidationError, UserError)


class NewerFormat(UserError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} was written by a newer voice-tp and has been left untouched. Upgrade to use it."
        )


class Document(Generic[T]):
    def __init__(self, path: Path, kind: type[T], version: int, what: str) -> None:
        """`what` names it in messages: "saved game"."""
        self.path = path
        self._previous = path.with_suffix(".previous.json")
        self._kind = kind
        self._version = version
        self._what = what
        self._sound = True  # false while `path` holds something that must not replace the previous version

    def load(self, warn: Callable[[str], None]) -> T | None:
        try:
            return self._read(self.path)
        except FileNotFoundError:
            pass  # never written, or the power went between the two renames
        except NewerFormat:
            raise
        except _DAMAGE:
            self._sound = False
        earlier = None
        with suppress(*_DAMAGE):
            earlier = self._read(self._previous)
        if not self._sound:
            outcome = "I've gone back one step" if earlier else "I can't use it"
            warn(f"The {self._what} is damaged, so {outcome}.")
        return earlier

    def save(self, value: T) -> None:
        data = json.dumps({"format": self._version, **_converter.unstructure(value)}, separators=(",", ":"))
        keep_as = self._previous if self._sound else self.path.with_suffix(".damaged.json")
        write_atomically(self.path, data.encode(), previous=keep_as)
        self._sound = True

    def _read(self, path: Path) -> T:
        data = json.loads(path.read_bytes())
        if data["format"] > self._version:
            raise NewerFormat(path)
        return _converter.structure(data, self._kind)
