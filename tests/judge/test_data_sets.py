import csv
import json
from pathlib import Path

import pytest

from voice_tp.judge.answers import judge
from voice_tp.judge.verdict import Card, Verdict

DECKS = sorted((Path(__file__).parents[2] / "decks").glob("*.csv"))


def verdicts(path):
    for line in path.read_text("utf-8").splitlines():
        case = json.loads(line)
        yield case, judge(Card(case["question"], tuple(case["answers"])), case["response"]).verdict


def test_every_row_of_the_table(shared):
    for case, verdict in verdicts(shared / "judging" / "table.jsonl"):
        assert verdict != "right" if case["group"] == "not-right" else verdict == case["group"], case


@pytest.mark.parametrize("deck", DECKS, ids=lambda path: path.stem)
def test_a_sample_of_each_deck(deck):
    for row in list(csv.DictReader(deck.read_text("utf-8").splitlines()))[::30]:
        answers = (row["answer"], *filter(None, row["also_accept"].split("|")))
        card = Card(row["question"], answers, tuple(filter(None, row["decoys"].split("|"))))
        assert {judge(card, f"I think it's {answer}").verdict for answer in answers} == {Verdict.RIGHT}, card
        assert all(judge(card, f"um {decoy}").verdict is Verdict.WRONG for decoy in card.decoys), card
