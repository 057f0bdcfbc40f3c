"""Runs the cards and responses in cases.txt."""

from pathlib import Path

import pytest

from voice_tp.judge.answers import PICK_ONE, judge
from voice_tp.judge.verdict import Card


def read_cases():
    for line in Path(__file__).with_name("cases.txt").read_text("utf-8").splitlines():
        if line.startswith("? "):
            question, *lists = line[2:].split(" | ")
            card = Card(question, *(tuple(each.split("; ")) for each in lists))
        elif line and not line.startswith("#"):
            expected, responses = line.split(": ", 1)
            for response in responses.split(" | "):
                yield pytest.param(card, response, expected, id=f"{card.answers[0]}: {response}")


def outcome(judgement):
    if not judgement.attempt:
        return {"unsure": "wait"}[judgement.verdict]
    if judgement.passed:
        return {"wrong": "pass"}[judgement.verdict]
    if judgement.follow_up == PICK_ONE:
        return {"incomplete": "pick"}[judgement.verdict]
    return judgement.verdict.value


@pytest.mark.parametrize(("card", "response", "expected"), list(read_cases()))
def test_response_gets_its_outcome(card, response, expected):
    assert outcome(judge(card, response)) == expected
