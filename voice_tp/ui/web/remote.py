"""Turns what one page sends into the same inputs that the voice and the keyboard give."""

import asyncio
import json

from voice_tp.errors import UserError
from voice_tp.host.messages import NewGame, Said, Source
from voice_tp.host.view import View
from voice_tp.ui.display import Activity, Control, Send
from voice_tp.ui.web import limits
from voice_tp.ui.web.feed import Feed
from voice_tp.ui.web.form import UNREADABLE, Form


class TalkButton:
    """Down for as long as any page holds it. A hold that is not renewed lapses, as the phone has gone."""

    def __init__(self, feed: Feed, send: Send) -> None:
        self._feed = feed
        self._send = send
        self._pressed_at: View | None = None
        self._holds: dict[object, asyncio.TimerHandle] = {}

    def hold(self, page: object) -> None:
        if page in self._holds:
            self._holds[page].cancel()
        else:
            self._pressed_at = self._feed.moment.view
            self._send(Control.TALK_START)
        self._holds[page] = asyncio.get_running_loop().call_later(limits.HOLD_SECONDS, self.release, page)

    def release(self, page: object) -> None:
        if page in self._holds:
            self._holds.pop(page).cancel()
            if not self._holds and not self._host_is_replying():
                self._send(Control.TALK_STOP)

    def _host_is_replying(self) -> bool:
        """Then it has shut the microphone itself, and the key would only cut its reply short."""
        now = self._feed.moment
        return now.view is not self._pressed_at and now.status.activity is Activity.SPEAKING


class Remote:
    def __init__(self, feed: Feed, form: Form, send: Send) -> None:
        self.talk = TalkButton(feed, send)
        self._feed = feed
        self._form = form
        self._send = send

    def obey(self, message: str | bytes, page: object) -> None:
        """Raises UserError, with words for the page to show, when nothing was passed on."""
        try:
            order = json.loads(message)
        except (ValueError, RecursionError):
            raise UserError(UNREADABLE) from None
        match order:
            case {"say": str(text), "prompt": prompt}:
                self._send(Said(_one_line(text), Source.WEB, self._prompt_id(prompt)))
            case {"start": filled, "prompt": prompt}:
                self._send(NewGame(self._form.plan(filled), self._prompt_id(prompt)))
            case {"talk": True}:
                self.talk.hold(page)
            case {"talk": False}:
                self.talk.release(page)
            case _:
                raise UserError(UNREADABLE)

    def _prompt_id(self, name: object) -> int:
        """The host checks the number again, which settles two taps that both get past here."""
        view = self._feed.moment.view
        if view is None or name != self._feed.prompt_name(view):
            raise UserError("The game had just moved on, so that didn't count.")
        return view.prompt_id


def _one_line(text: str) -> str:
    if len(text) > limits.TEXT_LENGTH:
        raise UserError(f"That is too long: keep it to {limits.TEXT_LENGTH} letters.")
    words = "".join(letter if letter.isprintable() else " " for letter in text).split()
    if not words:
        raise UserError("Type something first.")
    return " ".join(words)
