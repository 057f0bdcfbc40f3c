from dataclasses import replace
from unittest.mock import Mock

import pytest

from tests.support.table import Table
from voice_tp.app.floor import SILENCE_SECONDS, Floor
from voice_tp.host.asides import Aside
from voice_tp.host.messages import Silence, TimeUp
from voice_tp.ui.display import Activity, Control

QUESTION = Table().to_question().prompt


@pytest.fixture
def clock():
    return Mock(return_value=0)


@pytest.fixture
def ears():
    return Mock(speaking=False, level=0.5)


def opened(ears, clock, prompt=QUESTION, push_to_talk=False):
    floor = Floor(ears, lambda: True, push_to_talk=push_to_talk, clock=clock)
    floor.take(7, prompt)
    floor.give(7, prompt)
    return floor


def test_the_clock_starts_when_the_host_stops_and_lets_an_answer_finish(ears, clock):
    floor = opened(ears, clock, replace(QUESTION, seconds=20))
    clock.return_value = 19.5
    assert (floor.expiry(), floor.status.seconds_left) == (None, 1)
    clock.return_value, ears.speaking = 21, True
    assert floor.expiry() is None
    clock.return_value = 25
    assert floor.expiry() == TimeUp(7)


def test_stalling_does_not_wind_the_clock_back(ears, clock):
    timed = replace(QUESTION, seconds=20)
    floor = opened(ears, clock, timed)
    clock.return_value = 15
    floor.take(7, timed, keep_clock=True)
    clock.return_value = 19  # the host's own talk is not counted
    floor.give(8, timed)
    assert floor.status.seconds_left == 5


@pytest.mark.parametrize(("question", "seconds"), [(QUESTION.question, 5), ("Another question?", 20)])
def test_a_pause_holds_the_clock_for_its_own_question(ears, clock, question, seconds):
    floor = opened(ears, clock, replace(QUESTION, seconds=20))
    clock.return_value = 15
    for prompt in (Aside.PAUSED.prompt("Ann"), replace(QUESTION, question=question, seconds=20)):
        floor.take(8, prompt)
        clock.return_value += 100
        floor.give(8, prompt)
    assert floor.status.seconds_left == seconds


def test_silence_is_counted_from_the_last_talk(ears, clock):
    floor = opened(ears, clock)
    clock.return_value, ears.speaking = 60, True
    floor.expiry()
    clock.return_value, ears.speaking = 59 + SILENCE_SECONDS, False
    assert floor.expiry() is None
    clock.return_value += 2
    assert floor.expiry() == Silence(7)


def test_a_keyboard_game_waits_for_ever(clock):
    floor = opened(None, clock)
    clock.return_value = 1e6
    assert floor.expiry() is None


def test_push_to_talk_opens_the_microphone_only_between_presses(ears, clock):
    floor = opened(ears, clock, push_to_talk=True)
    assert (floor.status.activity, ears.open.call_count) == (Activity.AWAITING_TALK_KEY, 0)
    floor.press(Control.TALK)
    assert (floor.status.activity, ears.open.call_count) == (Activity.LISTENING, 1)
    floor.press(Control.TALK)
    ears.shut.assert_any_call(take_last_words=True)
    assert (floor.status.activity, ears.open.call_count) == (Activity.AWAITING_TALK_KEY, 1)


def test_mute_lasts_from_prompt_to_prompt(ears, clock):
    floor = opened(ears, clock)
    floor.press(Control.MUTE)
    floor.take(7, QUESTION)
    floor.give(8, QUESTION)
    assert (floor.status.activity, floor.status.level, ears.open.call_count) == (Activity.MUTED, 0, 1)
