"""The words that people put around an answer."""

import re

FILLERS = ("um", "uh", "er", "erm", "hmm", "oh", "ooh", "ah", "well", "okay", "so")
LEAD_INS = ("i think it's", "i think", "it's", "it is", "is it", "the answer is", "maybe", "i'd say")
THINKING = ("hang on", "hold on", "let me think", "i know this", "wait")
PASSES = ("pass", "i don't know", "no idea", "i give up")
COMMITMENTS = ("final answer", "our answer is")


def committed_answer(text: str) -> str | None:
    """The answer that a team has committed to, if it has."""
    parts = re.split("|".join(COMMITMENTS), text.lower())
    return (parts[-1].strip(" ,.") or parts[-2].strip(" ,.") or None) if len(parts) > 1 else None


def is_unfinished(text: str) -> bool:
    """Whether the speaker sounds as if more is coming."""
    return f" {text}".endswith(tuple(f" {p}" for p in (*FILLERS, *LEAD_INS, "the", "a", "and")))
