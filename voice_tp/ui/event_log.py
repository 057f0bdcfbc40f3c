"""`--events FILE`: one JSON object a line, for LED rings and home automation."""

import json
import logging
import time
from collections.abc import Mapping
from pathlib import Path

from voice_tp.errors import UserError
from voice_tp.ui.display import Display

log = logging.getLogger(__name__)


class EventLog(Display):
    def __init__(self, path: Path) -> None:
        self._warned = False
        try:
            self._file = path.open("ab", buffering=0)
        except OSError as error:
            raise UserError(f"I cannot write events to {path}: {error.strerror}.") from None

    def event(self, name: str, fields: Mapping[str, object]) -> None:
        try:
            self._file.write(json.dumps({"event": name, "t": time.time(), **fields}).encode() + b"\n")
        except OSError as error:
            if not self._warned:
                self._warned = True
                log.warning("I cannot write events to %s: %s.", self._file.name, error.strerror)

    def close(self) -> None:
        self._file.close()
