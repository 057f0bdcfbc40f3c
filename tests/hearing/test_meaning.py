"""Readings of an utterance, with no sound behind them."""

from unittest.mock import Mock

import pytest

from voice_tp.host.listening import Expectation
from voice_tp.speech.hearing.meaning import Interpreter, Reading


@pytest.mark.parametrize(
    ("blurred", "guesses", "taken"),
    [
        (False, ["up and on"], "option one"),
        (True, ["up and on"], ""),
        (True, ["up and on", "science"], ""),
        (True, ["up and on", "option one"], "option one"),
    ],
)
def test_over_the_host_a_move_counts_only_if_the_transcriber_heard_it_too(blurred, guesses, taken):
    interpreter = Interpreter(Expectation(("option one", "science"), blurred=blurred), Mock())
    assert interpreter.decide([Reading("option one", is_listed=True)], guesses).text == taken


@pytest.mark.parametrize(("margin", "taken"), [(10, "where am i"), (1, "")])
def test_over_the_host_a_command_counts_if_it_wins_well(margin, taken):
    interpreter = Interpreter(Expectation(commands=("where am i",), blurred=True), Mock())
    readings = [Reading("where am i", is_listed=True), Reading("or my", -margin)]
    assert interpreter.decide(readings, ["or my"]).text == taken
