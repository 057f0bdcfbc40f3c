"""Keeps the game, the history and spoken changes of settings. Trouble with the disk never stops play."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TypeVar

from filelock import FileLock, Timeout

from voice_tp.errors import UserError
from voice_tp.home import data_folder
from voice_tp.host.memory import Memory
from voice_tp.host.preferences import Preferences
from voice_tp.host.session import Session
from voice_tp.storage.documents import Document, NewerFormat
from voice_tp.storage.settings import remember_changes

SAVE_FORMAT = 1
HISTORY_FORMAT = 1

T = TypeVar("T")


class Store:
    def __init__(
        self, preferences: Preferences, warn: Callable[[str], None], *, resume: bool = False
    ) -> None:
        """With `resume`, a saved game that is missing or cannot be opened is an error."""
        folder = data_folder()
        self._warn = warn
        self._warned = False
        self._lock = FileLock(folder / "lock", thread_local=False)
        self._owner = self._take_lock()
        self._game = Document(folder / "game.json", Session, SAVE_FORMAT, "saved game")
        self._history = Document(folder / "history.json", Memory, HISTORY_FORMAT, "question history")
        self._untouchable: list[object] = []
        self.session = self._load_to_resume() if resume else self._load(self._game)
        self.memory = self._load(self._history) or Memory()
        self._preferences = preferences

    def keep(self, session: Session | None, memory: Memory, preferences: Preferences) -> None:
        """Write whatever has changed. What fails is tried again next time."""
        if not self._owner:
            return
        try:
            # The history goes first: a card marked as asked too early is better than one asked twice.
            if memory != self.memory and self._history not in self._untouchable:
                self._history.save(memory)
                self.memory = memory
            if session and session != self.session and self._game not in self._untouchable:
                self._game.save(session)
                self.session = session
            if preferences != self._preferences:
                remember_changes(self._preferences, preferences)
                self._preferences = preferences
        except (OSError, UserError) as error:
            if not self._warned:
                self._warned = True
                reason = f"{error.strerror}." if isinstance(error, OSError) else error
                self._warn(f"I can't save: {reason} We can still play.")

    def close(self) -> None:
        with suppress(OSError):
            self._lock.release()

    def _take_lock(self) -> bool:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            self._warn("Another copy of the game is running, so this one won't be saved.")
            return False
        except OSError:
            pass  # a folder that cannot be written: the first save reports it
        return True

    def _load_to_resume(self) -> Session | None:
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            if (session := self._game.load(self._warn)) is None:
                raise UserError("There is no saved game to resume.")
            on_failure.pop_all()
        return session

    def _load(self, document: Document[T]) -> T | None:
        try:
            return document.load(self._warn)
        except NewerFormat as refusal:
            self._untouchable.append(document)
            self._warn(f"{refusal} Until then I can't save it.")
            return None
