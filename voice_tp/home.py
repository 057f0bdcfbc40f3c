"""Where the user's files live."""

import os
from pathlib import Path

import platformdirs

APP = "voice-tp"


def data_folder() -> Path:
    """Saves, history, imported decks and downloaded models."""
    return _override() or platformdirs.user_data_path(APP, appauthor=False)


def config_folder() -> Path:
    return _override() or platformdirs.user_config_path(APP, appauthor=False)


def _override() -> Path | None:
    home = os.environ.get("VOICE_TP_HOME")
    return Path(home).expanduser() if home else None
