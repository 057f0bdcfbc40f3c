"""Gives the verdict on what a player said or typed."""

import re

from voice_tp.judge.spoken import ways_to_say
from voice_tp.judge.talk import FILLERS, LEAD_INS, PASSES, THINKING
from voice_tp.judge.verdict import Card, Judgement, Verdict

_TALK = re.compile(rf"\b({'|'.join((*LEAD_INS, *THINKING, *FILLERS))})\b")


def judge(card: Card, response: str) -> Judgement:
    """The verdict on one response."""
    said = ways_to_say(response)[0]
    heard = " ".join(_TALK.sub("", said).split())
    if any(way in (said, heard) for answer in card.answers for way in ways_to_say(answer)):
        return Judgement(Verdict.RIGHT, heard or said)
    if not heard:
        return Judgement(Verdict.UNSURE, "", attempt=False)
    return Judgement(Verdict.WRONG, heard, passed=heard in PASSES)


def judge_follow_up(card: Card, first: str, second: str) -> Judgement:
    """The verdict on the reply to a follow-up, alone or joined with the first part."""
    tries = [judge(card, text) for text in (second, f"{second} {first}", f"{first} {second}")]
    return next((each for each in tries if each.verdict is Verdict.RIGHT), tries[0])
