"""The rule switches and their presets."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from types import MappingProxyType

from voice_tp.errors import UserError
from voice_tp.game.kinds import Colour

MIN_PLAYERS = 2
MAX_PLAYERS = 6
_LONGEST_CLOCK = 600


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The defaults are the `classic` preset."""

    highest_roll_starts: bool = False
    roll_sets_difficulty: bool = False
    bonus_move: bool = False
    wedge_anywhere: bool = False
    wedge_ends_turn: bool = False
    travel_to_hub: bool = False
    leave_hub_after_miss: bool = False
    roll_again_spaces: bool = True
    shortcuts: bool = False
    answer_seconds: int = 0  # 0 is no time limit
    exact_answers: bool = False
    wedges_needed: int = len(Colour)

    def __post_init__(self) -> None:
        if not 1 <= self.wedges_needed <= len(Colour):
            raise UserError(f"wedges_needed must be from 1 to {len(Colour)}, not {self.wedges_needed}.")
        if not 0 <= self.answer_seconds <= _LONGEST_CLOCK:
            raise UserError(
                f"answer_seconds must be from 0 (no limit) to {_LONGEST_CLOCK}, not {self.answer_seconds}."
            )


PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "classic": Rules(),
        "graded": Rules(
            highest_roll_starts=True,
            roll_sets_difficulty=True,
            bonus_move=True,
            travel_to_hub=True,
            leave_hub_after_miss=True,
            shortcuts=True,
        ),
        "quick": Rules(wedge_anywhere=True, wedge_ends_turn=True),
    }
)

SWITCHES: Mapping[str, type] = MappingProxyType({field.name: type(field.default) for field in fields(Rules)})


def rules_from(preset: str, switches: Mapping[str, bool | int]) -> Rules:
    """A preset with house rules on top, as a user gave them."""
    if preset not in PRESETS:
        raise UserError(f"There are no rules called {preset!r}. Choose {', '.join(PRESETS)}.")
    for name, value in switches.items():
        if name not in SWITCHES:
            raise UserError(f"There is no house rule called {name!r}. Choose from {', '.join(SWITCHES)}.")
        if type(value) is not SWITCHES[name]:
            wanted = "true or false" if SWITCHES[name] is bool else "a whole number"
            raise UserError(f"The house rule {name} must be {wanted}, not {value!r}.")
    return replace(PRESETS[preset], **switches)  # type: ignore[arg-type]
