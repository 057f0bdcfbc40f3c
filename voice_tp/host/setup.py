"""The talk before a game: who is playing, who is a child, and which rules."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import combinations

from voice_tp.errors import UserError
from voice_tp.game.rules import MAX_PLAYERS, MIN_PLAYERS
from voice_tp.host import phrases
from voice_tp.host.messages import Say, Script
from voice_tp.host.prompt import NO, YES, Kind, Meaning, Option, Prompt, Reply
from voice_tp.host.seats import Seat, free_nickname, new_seat
from voice_tp.host.wording import listed, number

_INTRODUCTION = re.compile(
    r"^(?:(?:hi|hello|i'm|i am|my name is|it's|this is|we're|we are|and)\b[ ,]*)+", re.I
)
_BETWEEN_NAMES = re.compile(r",|\band\b", re.I)
_PRESETS = (
    Option(("quick", "a quick game", "quick game", "quick one", "short"), "quick"),
    Option(("full", "a full game", "full game", "full one", "long", "classic"), "classic"),
)
_GRADED = Option(("graded", "graded rules"), "graded")


class Stage(Enum):
    RESUME = auto()
    SAME_PLAYERS = auto()
    NAMES = auto()
    CHILDREN = auto()
    PRESET = auto()
    RESUMING = auto()
    READY = auto()


@dataclass(frozen=True, slots=True)
class Setup:
    stage: Stage
    seats: tuple[Seat, ...] = ()
    preset: str = ""
    teams: bool = False
    saved_seats: tuple[Seat, ...] = ()  # of an unfinished game
    last_seats: tuple[Seat, ...] = ()
    missed_name: bool = False
    earlier: "Setup | None" = None  # for undo

    def prompt(self) -> Prompt:
        match self.stage:
            case Stage.RESUME:
                line = f"{_names(self.saved_seats)} have a game unfinished. Carry on, or new game?"
                carry_on = Option(("carry on", "resume", "continue", *phrases.YES), Reply.YES)
                new_game = Option(("new game", "a new game", "start again", *phrases.NO), Reply.NO)
                return _prompt(line, "Say carry on, or new game.", (carry_on, new_game))
            case Stage.SAME_PLAYERS:
                return _prompt(
                    f"Same players as last time: {_names(self.last_seats)}?", "Say yes or no.", (YES, NO)
                )
            case Stage.NAMES:
                return self._names_prompt()
            case Stage.CHILDREN:
                return self._children_prompt()
            case _:
                hint = "Say quick, full, or graded for the rules where the roll sets the difficulty."
                return _prompt("A quick game, or a full one?", hint, _PRESETS, (_GRADED,))

    def after(self, meaning: Meaning, script: Script) -> "Setup":
        return self._undoable(self._next(meaning, script))

    def after_names(self, text: str, script: Script) -> "Setup":
        names = [_INTRODUCTION.sub("", name.strip()).strip(" .!?") for name in _BETWEEN_NAMES.split(text)]
        names = [name.title() if name.islower() else name for name in names if name]
        complete = len(names) > 1 and phrases.find_phrase(names[-1], phrases.EVERYONE_IS_IN)
        later = self._seated(names[:-1] if complete else names, script)
        if complete and later.stage is Stage.NAMES and len(later.seats) >= MIN_PLAYERS:
            later = replace(later, stage=Stage.CHILDREN)
        return self._undoable(later)

    def after_missed_name(self, script: Script) -> "Setup":
        if self.missed_name:
            return self.after(Reply.NICKNAME, script)
        script.say("Sorry, I missed that name.")
        return replace(self, missed_name=True)

    def undone(self, script: Script) -> "Setup":
        if self.earlier is None:
            script.say("There's nothing to take back.")
            return self
        dropped = self.seats[len(self.earlier.seats) :]
        script.say(f"I've taken back {_names(dropped) if dropped else 'that'}.")
        # A name taken back was misheard, so the next miss gets a nickname.
        return replace(self.earlier, missed_name=bool(dropped))

    def _undoable(self, later: "Setup") -> "Setup":
        return self if later == self else replace(later, earlier=self)

    def _next(self, meaning: Meaning, script: Script) -> "Setup":
        match self.stage, meaning:
            case Stage.RESUME, Reply.YES:
                return replace(self, stage=Stage.RESUMING)
            case Stage.RESUME, _:
                return replace(self, stage=Stage.SAME_PLAYERS if self.last_seats else Stage.NAMES)
            case Stage.SAME_PLAYERS, Reply.YES:
                seats = tuple(replace(seat, team=seat.team or self.teams) for seat in self.last_seats)
                return replace(self, seats=seats)._on_to_rules()
            case Stage.SAME_PLAYERS, _:
                return replace(self, stage=Stage.NAMES)
            case Stage.NAMES, Reply.TEAMS:
                script.say("Teams it is.")
                return replace(self, teams=True, seats=tuple(replace(seat, team=True) for seat in self.seats))
            case Stage.NAMES, Reply.NICKNAME:
                script.say("I'll give you a nickname.")
                return self._seated([free_nickname(self.seats)], script)
            case Stage.NAMES, Reply.NO if len(self.seats) >= MIN_PLAYERS:
                return replace(self, stage=Stage.CHILDREN)
            case Stage.NAMES, Reply.NO:
                script.say(f"We need at least {number(MIN_PLAYERS)} players or teams. Who else?")
            case Stage.CHILDREN, frozenset(children):
                seats = tuple(
                    replace(seat, child=seat.child or n in children) for n, seat in enumerate(self.seats)
                )
                script.say(f"Children's questions for {_names(tuple(seats[n] for n in sorted(children)))}.")
                marked = replace(self, seats=seats)
                return marked._on_to_rules() if all(seat.child for seat in seats) else marked
            case Stage.CHILDREN, Reply.NO:
                return self._on_to_rules()
            case Stage.PRESET, str(preset):
                return replace(self, preset=preset, stage=Stage.READY)
            case _:
                script.say(self.prompt().hint)
        return self

    def _on_to_rules(self) -> "Setup":
        return replace(self, stage=Stage.READY if self.preset else Stage.PRESET)

    def _seated(self, names: list[str], script: Script) -> "Setup":
        seats = list(self.seats)
        for name in names:
            if len(seats) == MAX_PLAYERS:
                script.say(f"There are only {number(MAX_PLAYERS)} tokens, so {name} must share with someone.")
                continue
            if name.lower() in ("me", "myself", "i"):
                script.say("I'll need your own name too.")
                continue
            try:
                seats.append(new_seat(name, seats, team=self.teams))
            except UserError as problem:
                script.say(str(problem))
        if len(seats) == len(self.seats):
            return self
        script.say(f"Hello, {_names(tuple(seats[len(self.seats) :]))}.")
        if not self.seats:
            script.say("If I get a name wrong, say undo.")
        stage = Stage.CHILDREN if len(seats) == MAX_PLAYERS else Stage.NAMES
        return replace(self, seats=tuple(seats), stage=stage, missed_name=False)

    def _names_prompt(self) -> Prompt:
        everyone = Option(phrases.EVERYONE_IS_IN, Reply.NO)
        extras = (everyone, YES, Option(phrases.TEAMS, Reply.TEAMS), Option(phrases.NICKNAME, Reply.NICKNAME))
        hint = "Say a name, or ask for a nickname. To play in teams, say teams."
        if len(self.seats) >= MIN_PLAYERS:
            return replace(
                _prompt("Who else? Or say: that's everyone.", hint, (everyone,), extras), names=True
            )
        if self.teams:
            line = "And the next team?" if self.seats else "What's the first team called?"
        else:
            line = "Who else?" if self.seats else "Who's playing? Tell me your names."
        return replace(_prompt(line, hint, (), extras), names=True)

    def _children_prompt(self) -> Prompt:
        adults = [n for n, seat in enumerate(self.seats) if not seat.child]

        def option(group: tuple[int, ...]) -> Option:
            names = [phrases.plain_words(self.seats[n].name) for n in group]
            said = (listed(names).replace(",", ""), listed(names[::-1]).replace(",", ""), " ".join(names))
            return Option(said, frozenset(group), _names(tuple(self.seats[n] for n in group)))

        options = (Option(phrases.NOBODY, Reply.NO), *(option((n,)) for n in adults))
        everyone = Option(("everyone", "all of us"), frozenset(adults))
        extras = (YES, everyone, *(option(group) for size in (2, 3) for group in combinations(adults, size)))
        line = (
            "Is anyone a child? Say who, or nobody."
            if len(adults) == len(self.seats)
            else "Any other children?"
        )
        return _prompt(line, "Say the child's name, or nobody.", options, extras)


def begin_setup(
    saved_seats: tuple[Seat, ...], last_seats: tuple[Seat, ...], preset: str, *, teams: bool
) -> Setup:
    stage = Stage.RESUME if saved_seats else Stage.SAME_PLAYERS if last_seats else Stage.NAMES
    return Setup(stage, preset=preset, teams=teams, saved_seats=saved_seats, last_seats=last_seats)


def _names(seats: tuple[Seat, ...]) -> str:
    return listed(seat.name for seat in seats)


def _prompt(line: str, hint: str, options: tuple[Option, ...], extras: tuple[Option, ...] = ()) -> Prompt:
    return Prompt(Kind.SETUP, "", (Say(line),), options, extras, hint=hint)
