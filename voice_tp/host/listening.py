"""What the host asks the microphone to listen for, and what it gets back."""

from dataclasses import dataclass

from voice_tp.judge.verdict import Card, Judgement

ADDRESS = "host"  # before a command, makes it a command whatever the card says


@dataclass(frozen=True, slots=True)
class Expectation:
    """Phrases are lower-case words. One counts only when it is the whole utterance, fillers aside."""

    options: tuple[str, ...] = ()  # replies to the open prompt
    commands: tuple[str, ...] = ()  # allowed at any prompt, alone or after ADDRESS
    card: Card | None = None  # an open question
    team: bool = False  # only an answer that comes with "final answer" counts
    names: bool = False  # people are saying their names
    blurred: bool = False  # heard over the host, through the echo canceller


@dataclass(frozen=True, slots=True)
class Utterance:
    """One of: a phrase exactly as expected (after ADDRESS, if that was said); an answer with its
    judgement; names, joined by " and "; or no text, when someone spoke briefly but was not understood.
    """

    text: str
    judgement: Judgement | None = None
