"""Tells a one-word command at an open question from a wrong answer that sounds like it.

The odds were fitted on recordings in which a lone word is nearly always an answer, so they take "pause" for
"claws". Between those two, the sound decides instead.
"""

import math

from voice_tp.understanding.deciding.odds import Odds
from voice_tp.understanding.deciding.proposals import FAR, Proposals

_LEANING = 3.0  # towards the command, since it is easily put right and a false verdict is not
_SCORE_SCALE = 2.0  # the recognizer is too sure of itself


def with_brief_command(odds: Odds, found: Proposals) -> Odds:
    form = found.plain_form
    if not (form and " " not in form.text and found.channel.card and found.utterance.voice):
        return odds
    own = next((each.score for each in found.near if each.is_listed and each.text == form.text), None)
    if own is None:
        return odds
    rival = next((each.score for each in found.near if found.is_wrong(each.text)), own - FAR)
    share = _LEANING / (_LEANING + math.exp((rival - own) / _SCORE_SCALE))
    from_wrong, from_talk = share * odds.answer * (1 - odds.is_right), share * odds.talk / 2
    answer = odds.answer - from_wrong
    return odds._replace(
        answer=answer,
        plain_form=odds.plain_form + from_wrong + from_talk,
        talk=odds.talk - from_talk,
        is_right=odds.answer * odds.is_right / (answer or 1),
    )
