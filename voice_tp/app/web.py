"""Starts the web page beside the game."""

from contextlib import ExitStack

from voice_tp.app.inbox import Inbox
from voice_tp.host.messages import Say
from voice_tp.storage.settings import Settings
from voice_tp.ui.display import Display


def open_web(stack: ExitStack, inbox: Inbox, settings: Settings, displays: list[Display]) -> Say | None:
    """Adds the page to `displays`, and returns what the host says when asked for the join code."""
    raise NotImplementedError
