"""How well the host and the table have been getting through to each other."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Attention:
    apologies: int = 0  # at this prompt
    has_nudged: bool = False  # at this prompt
    has_refused_a_yes: bool = False  # at this prompt, since it was in another player's voice
    failures: int = 0  # since an answer was last heard well
    time_ups: int = 0  # since anyone last said anything

    def at_new_prompt(self) -> "Attention":
        return replace(self, apologies=0, has_nudged=False, has_refused_a_yes=False)
