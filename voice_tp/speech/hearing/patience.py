"""How long a pause must last before an utterance counts as over."""

from voice_tp.host.listening import Expectation, Utterance
from voice_tp.judge.lexicon import is_common_first_name
from voice_tp.judge.talk import is_unfinished
from voice_tp.judge.verdict import Verdict
from voice_tp.speech.hearing.candidates import Candidates

BRISK = 0.22  # seconds
MEASURED = 0.35
PATIENT = 0.7

_OPEN_NUMBERS = ("ty", "hundred", "thousand")  # endings


def patience(expected: Expectation, candidates: Candidates, text: str, outcome: Utterance | None) -> float:
    """Seconds to wait after `text`, which would amount to `outcome`."""
    if outcome is None:
        # A team's talk is taken a phrase at a time, so that its answer is heard apart from the rest.
        return BRISK if expected.team and not is_unfinished(text) else PATIENT
    if outcome.judgement is None:
        if expected.names or not outcome.text:
            return PATIENT
        return MEASURED if candidates.continues(outcome.text) else BRISK
    words = text.split()
    endings = (" ".join(words[at:]) for at in range(len(words)))
    if not words or is_unfinished(text) or words[-1].endswith(_OPEN_NUMBERS):
        return PATIENT
    if any(map(candidates.continues, endings)):
        return PATIENT
    if outcome.judgement.verdict is Verdict.RIGHT:
        return BRISK
    may_be_half_said = candidates.is_short(outcome.judgement.heard) or is_common_first_name(words[-1])
    return BRISK if outcome.judgement.verdict is Verdict.WRONG and not may_be_half_said else PATIENT
