"""What players may say. The same tables feed the recognizer's grammar and parse what is typed."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from enum import Enum

from rapidfuzz import fuzz, process


class Command(Enum):
    """Allowed at any prompt. Each value lists its spoken phrases; the host teaches the first."""

    WAS_RIGHT = ("i was right", "we were right", "that was right", "she was right", "he was right",
                 "they were right")  # fmt: skip
    WAS_WRONG = ("that was wrong", "i was wrong", "we were wrong", "she was wrong", "he was wrong",
                 "they were wrong")  # fmt: skip
    MARK_RIGHT = ("mark it right",)
    MARK_WRONG = ("mark it wrong",)
    UNDO = ("undo", "undo that", "take that back")
    REMEMBER = ("remember that", "remember that answer")
    BAD_QUESTION = ("bad question",)
    REPEAT = ("repeat", "repeat that", "repeat the question", "say that again", "say it again",
              "can you repeat that", "what was the question")  # fmt: skip
    HELP = ("help", "what can i say")
    SCORE = ("score", "scores", "what's the score", "who's winning")
    WHERE = ("where am i", "where are we", "what do i need")
    SLOWER = ("slower", "slow down", "speak slower")
    FASTER = ("faster", "speed up", "speak faster")
    LOUDER = ("louder", "speak up", "volume up")
    QUIETER = ("quieter", "volume down")
    PAUSE = ("pause", "pause the game")
    RESUME = ("resume", "resume the game", "continue")
    QUIT = ("quit", "quit the game", "stop the game")
    SHUT_DOWN = ("shut down", "power off")
    WRAP_UP = ("wrap it up",)
    STEER = ("steer for us", "you move for us")
    LET_US_STEER = ("let us steer", "we choose the moves")
    TABLE_JUDGES = ("let the table judge", "the table judges")
    HOST_JUDGES = ("let the host judge", "the host judges")
    JOIN_CODE = ("what's the join code", "join code")
    CHOICES_ON = ("give me choices", "multiple choice")
    CHOICES_OFF = ("no more choices",)

    @property
    def phrase(self) -> str:
        first: str = self.value[0]
        return first


SPOKEN_COMMANDS: Mapping[str, Command] = {phrase: command for command in Command for phrase in command.value}

# Too common in talk to be safe by voice. The symbols are a number pad's.
TYPED_COMMANDS: Mapping[str, Command] = {
    **SPOKEN_COMMANDS,
    **dict.fromkeys(("right", "correct", "+"), Command.MARK_RIGHT),
    **dict.fromkeys(("wrong", "incorrect", "-"), Command.MARK_WRONG),
    **dict.fromkeys(("/", "go back"), Command.UNDO),
    **dict.fromkeys(("*", "again"), Command.REPEAT),
    "?": Command.HELP,
    ".": Command.PAUSE,
    "exit": Command.QUIT,
}

YES = ("yes", "yeah", "yep", "yes please")
NO = ("no", "nope", "no thanks")
ROLL = ("roll", "roll the dice", "roll the die", "roll it")
ROLL_AGAIN = ("roll again",)
YOU_PICK = ("you pick", "you choose", "you decide", "the best one")
OTHER_OPTIONS = ("other options", "more options", "what else")
WEDGE = ("the wedge", "wedge", "go for the wedge", "for a wedge")
HUB = ("the hub", "hub", "the middle", "the centre")
REVEAL = ("reveal", "reveal the answer", "what's the answer")
EVERYONE_IS_IN = ("that's everyone", "that's everybody", "that's all", "that's it", "nobody else",
                  "no one else", "done", "start", "no")  # fmt: skip
NOBODY = ("nobody", "no one", "none", "nobody else", "no one else", "that's all", "that's everyone", *NO)
TEAMS = ("teams", "we're playing in teams", "play in teams")
NICKNAME = ("give me a nickname", "nickname")
WAKE = ("let's play trivia",)

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

_PADDING = re.compile(
    r"^(?:(?:u+m+|u+h+|er+m?|hm+|oh|ok|okay|well|please|ill take|ill go|lets go|lets do|go for|go)\s+)+"
    r"|(?:\s+(?:please|thanks|then))+$"
)
_TYPING_SLIP = 84


def by_number(index: int) -> tuple[str, ...]:
    """Ways to say the option in that place."""
    return f"option {NUMBERS[index]}", f"number {NUMBERS[index]}", f"the {ORDINALS[index]} one"


def plain_words(text: str) -> str:
    """Lower-case words without accents or punctuation, apostrophes aside."""
    text = unicodedata.normalize("NFKD", text.casefold().replace("&", " and ").replace("\u2019", "'"))
    text = "".join(letter for letter in text if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+(?:'[^\W_]+)*", text))


def find_phrase(text: str, phrases: Iterable[str], *, allow_slips: bool = False) -> str | None:
    """The phrase that `text` amounts to, as a whole."""
    known: dict[str, str] = {}
    for phrase in phrases:
        known.setdefault(_key(phrase), phrase)
    said = _key(text)
    for wording in (said, _PADDING.sub("", said)):
        if wording in known:
            return known[wording]
    if allow_slips:
        close = process.extract(said, list(known), scorer=fuzz.ratio, score_cutoff=_TYPING_SLIP, limit=2)
        if len(close) == 1:
            return known[close[0][0]]
    return None


def _key(text: str) -> str:
    return plain_words(text).replace("'", "") or text.strip()
