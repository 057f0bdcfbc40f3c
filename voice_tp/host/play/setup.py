"""The talk before a game: who is playing, who is a child, and which rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import Enum, auto
from itertools import combinations

from voice_tp.deck.question import ADULT_AGE
from voice_tp.english.rudeness import RUDE_NAME
from voice_tp.english.words import plain_words
from voice_tp.errors import UserError
from voice_tp.game.rules import MAX_PLAYERS
from voice_tp.host.lines import company, disputes, housekeeping
from voice_tp.host.lines import setup as lines
from voice_tp.host.lines.phrasing import listed, names_of
from voice_tp.host.messages import Say, Script
from voice_tp.host.play.prompts import confirmation
from voice_tp.host.prompt import NO, YES, Prompt, PromptKind
from voice_tp.host.state.memory import Memory
from voice_tp.host.state.profile import OLDEST, YOUNGEST
from voice_tp.host.state.seats import MOST_PEOPLE, Seat, free_nickname, new_seat
from voice_tp.understanding import phrases
from voice_tp.understanding.acts import Act
from voice_tp.understanding.expectation import Expectation, Option
from voice_tp.understanding.intent import Intent

_CARRY_ON = Option((*phrases.CARRY_ON, *phrases.YES), act=Act.YES)
_NEW_GAME = Option((*phrases.NEW_GAME, *phrases.NO), act=Act.NO)
*_PRESETS, _STREAK, _GRADED = (Option(said, preset) for preset, said in phrases.PRESETS.items())
_ENOUGH_FOR_TEAMS = 4
_EVERYONE_IS_IN = Option(phrases.EVERYONE_IS_IN, act=Act.DONE)


class SetupStep(Enum):
    RESUME = auto()
    REPLACE = auto()  # like RESUME, but the new game's players are already known
    SAME_PLAYERS = auto()
    NAMES = auto()
    CHILDREN = auto()
    AGES = auto()
    PRESET = auto()
    RESUMING = auto()
    READY = auto()


@dataclass(frozen=True, slots=True)
class Setup:
    step: SetupStep
    seats: tuple[Seat, ...] = ()
    preset: str = ""
    teams: bool = False
    saved_seats: tuple[Seat, ...] = ()  # of an unfinished game
    last_seats: tuple[Seat, ...] = ()
    known_ages: Mapping[str, int] = field(default_factory=dict)  # by `plain_words` of the name
    ages_withheld: frozenset[str] = frozenset()  # names
    team_requests: tuple[Intent, ...] = ()
    notes: tuple[Intent, ...] = ()  # of what people love, and how their names are said
    missed_name: bool = False
    refused_name: str = ""  # a name refused in the last reply, which may come again with a surname
    awaits_speaker: bool = False  # someone has called themselves only "me"
    is_complete: bool = False  # everyone has been named, apart from any speaker who is awaited
    earlier: "Setup | None" = None  # for undo

    @property
    def offers_saved_game(self) -> bool:
        return self.step in (SetupStep.RESUME, SetupStep.REPLACE)

    @property
    def _ageless(self) -> list[Seat]:
        children = (seat for seat in self.seats if seat.child and not (seat.team or seat.age))
        return [seat for seat in children if seat.name not in self.ages_withheld]

    def prompt(self) -> Prompt:
        match self.step:
            case SetupStep.RESUME:
                return _prompt(
                    lines.unfinished(self.saved_seats), lines.HOW_TO_RESUME, (_CARRY_ON, _NEW_GAME)
                )
            case SetupStep.REPLACE:
                return confirmation("", lines.replace_unfinished(self.saved_seats))
            case SetupStep.SAME_PLAYERS:
                return _prompt(lines.same_players(self.last_seats), housekeeping.YES_OR_NO, (YES, NO))
            case SetupStep.NAMES:
                return self._names_prompt()
            case SetupStep.CHILDREN:
                return self._children_prompt()
            case SetupStep.AGES:
                skip = Option(phrases.NO_AGE, act=Act.NO)
                expected = Expectation(options=(skip,), extras=(*_PRESETS, _STREAK, _GRADED), figure=True)
                line = Say(lines.how_old(self._ageless[0]))
                return Prompt(PromptKind.SETUP, "", (line,), expected, how_to_reply=lines.HOW_TO_GIVE_AGE)
            case _:
                is_alone = len(self.seats) == 1
                options, extras = (*_PRESETS, *[_STREAK] * is_alone), (_GRADED, _STREAK)
                return _prompt(lines.which_game(len(self.seats)), lines.HOW_TO_CHOOSE_GAME, options, extras)

    def after(self, intent: Intent, script: Script) -> "Setup":
        if intent.act is Act.UNDO:
            return self._undone(script)
        if intent.act is Act.UNKNOWN and not self.missed_name:
            script.say(lines.MISSED_NAME)
            return replace(self, missed_name=True)
        later = self._next(intent, script)
        return self if later == self else replace(later, earlier=self)

    def _undone(self, script: Script) -> "Setup":
        if self.earlier is None:
            script.say(disputes.NOTHING_TO_UNDO)
            return self
        dropped = self.seats[len(self.earlier.seats) :]
        script.say(lines.taken_back(dropped))
        # A name taken back was misheard, so the next miss gets a nickname.
        return replace(self.earlier, missed_name=bool(dropped))

    def _next(self, intent: Intent, script: Script) -> "Setup":
        match self.step, intent.act, intent.option and intent.option.value:
            case (SetupStep.RESUME, Act.YES | Act.RESUME, _) | (SetupStep.REPLACE, Act.NO | Act.RESUME, _):
                return replace(self, step=SetupStep.RESUMING)
            case SetupStep.REPLACE, Act.YES | Act.NEW_GAME, _:
                return replace(self, step=SetupStep.READY)
            case SetupStep.RESUME, Act.NO | Act.NEW_GAME, _:
                return replace(self, step=SetupStep.SAME_PLAYERS if self.last_seats else SetupStep.NAMES)
            case SetupStep.SAME_PLAYERS, Act.YES, _:
                seats = tuple(replace(seat, team=seat.team or self.teams) for seat in self.last_seats)
                return replace(self, seats=seats)._on_to_rules()
            case SetupStep.SAME_PLAYERS, Act.NO, _:
                return replace(self, step=SetupStep.NAMES)
            case SetupStep.SAME_PLAYERS, Act.ADD_PLAYER | Act.REMOVE_PLAYER, _:
                return replace(self, seats=self.last_seats, step=SetupStep.NAMES)._next(intent, script)
            case SetupStep.NAMES | SetupStep.CHILDREN, Act.CHILD_CARDS, _ if intent.names:
                return replace(self._after_names(intent, script), step=self.step)
            case SetupStep.AGES | SetupStep.PRESET, Act.CHILD_CARDS, _ if intent.names:
                return self._after_names(intent, script)._on_to_rules()
            case SetupStep.AGES, Act.GUESS | Act.CHILD_CARDS, _ if YOUNGEST <= (intent.figure or 0) <= OLDEST:
                child = self._ageless[0]
                aged = _told(child, intent.figure)
                script.say(company.audience(aged))
                return replace(
                    self, seats=tuple(aged if each == child else each for each in self.seats)
                )._on_to_rules()
            case SetupStep.AGES, Act.NO | Act.PASS, _:
                return replace(
                    self, ages_withheld=self.ages_withheld | {self._ageless[0].name}
                )._on_to_rules()
            case _, Act.ARRANGE_TEAMS, _ if self._can_share_out(intent):
                script.say(company.TEAMS_TO_COME)
                return replace(self, team_requests=(*self.team_requests, intent))
            case _, Act.SAY_NAME | Act.TASTE, _ if intent.names and not self.offers_saved_game:
                script.say(lines.NOTED_FOR_THE_START)
                return replace(self, notes=(*self.notes, intent))
            case _, Act.NAMES | Act.ADD_PLAYER, _ if not self.offers_saved_game:
                return replace(self, step=SetupStep.NAMES)._after_names(intent, script)
            case _, Act.REMOVE_PLAYER, _ if not self.offers_saved_game and (
                leaving := [s for s in self.seats if s.name in intent.names]
            ):
                script.say(lines.taken_back(leaving))
                return replace(
                    self, seats=tuple(s for s in self.seats if s not in leaving), step=SetupStep.NAMES
                )
            case SetupStep.NAMES | SetupStep.SAME_PLAYERS, Act.SOLO, _:
                script.say(lines.SOLO)
                alone = replace(self, is_complete=True, step=SetupStep.NAMES)
                return alone._after_names(
                    replace(intent, includes_speaker=not (self.seats or intent.names)), script
                )
            case SetupStep.NAMES, Act.TEAMS, _ if self._can_share_out(intent):
                return self._next(replace(intent, act=Act.ARRANGE_TEAMS), script)
            case SetupStep.NAMES, Act.TEAMS, _ if len(self.seats) <= MAX_PLAYERS:
                script.say(lines.TEAMS)
                return replace(self, teams=True, seats=tuple(replace(seat, team=True) for seat in self.seats))
            case SetupStep.NAMES, Act.NICKNAME | Act.UNKNOWN, _:
                script.say(lines.NICKNAME)
                return self._after_names(Intent(Act.NAMES, names=(free_nickname(self.seats),)), script)
            case SetupStep.NAMES, Act.DONE, _ if self.seats:
                if len(self.seats) == 1:
                    script.say(lines.SOLO)
                return replace(self, step=SetupStep.CHILDREN, awaits_speaker=False)
            case SetupStep.CHILDREN, _, frozenset(children) if not children:  # all are children already
                return self._on_to_rules()
            case SetupStep.CHILDREN, _, frozenset(children):
                seats = tuple(
                    replace(seat, child=seat.child or n in children) for n, seat in enumerate(self.seats)
                )
                script.say(lines.children([seats[n] for n in sorted(children)]))
                marked = replace(self, seats=seats)
                return marked._on_to_rules() if all(seat.child for seat in seats) else marked
            case SetupStep.CHILDREN, Act.NO, _:
                return self._on_to_rules()
            case SetupStep.AGES | SetupStep.PRESET, _, str(preset):
                return replace(self, preset=preset, step=SetupStep.READY)
        script.listen(Say(self.prompt().how_to_reply))
        return self

    def _on_to_rules(self) -> "Setup":
        step = SetupStep.READY if self.preset else SetupStep.PRESET
        return replace(self, step=SetupStep.AGES if self._ageless else step)

    def _can_share_out(self, request: Intent) -> bool:
        """ "Teams" before there are enough names for two means that each name is a team's."""
        people = [each for seat in self.seats or self.last_seats for each in seat.people]
        is_for_later = request.subject is not None or len(self.seats) >= _ENOUGH_FOR_TEAMS
        is_for_later |= self.step is not SetupStep.NAMES and len(people) > 2
        return is_for_later and not (self.teams or self.offers_saved_game)

    def _after_names(self, intent: Intent, script: Script) -> "Setup":
        seats, refused = list(self.seats), ""
        if len(intent.names) == 2 and intent.names[0] == self.refused_name != RUDE_NAME:
            intent = replace(intent, names=(" ".join(intent.names),))  # "Sam Morgan" sounds like two people
        child = intent.names[-1:] if intent.about_child or intent.act is Act.CHILD_CARDS else ()
        for name in intent.names:
            if name in child and any(seat.name == name for seat in seats):
                continue
            try:
                seat = new_seat(name, seats, team=self.teams)
            except UserError as problem:
                script.say(str(problem))
                refused = name
                continue
            if len(seats) >= (MAX_PLAYERS if any(each.team for each in (seat, *seats)) else MOST_PEOPLE):
                script.say(lines.no_room(name))
            else:
                seats.append(_told(seat, age) if (age := self.known_ages.get(plain_words(name))) else seat)
        if newcomers := seats[len(self.seats) :]:
            script.say(lines.hello(newcomers))
            if not self.seats:
                script.say(lines.HOW_TO_MEND_NAME)
        if children := [seat for seat in seats if seat.name in child]:
            script.say(lines.children(children))
            seats = [_told(seat, intent.figure) if seat in children else seat for seat in seats]
        awaits_speaker = intent.includes_speaker or (self.awaits_speaker and not newcomers)
        is_complete = self.is_complete or intent.is_everyone or (self.teams and len(seats) == MAX_PLAYERS)
        moves_on = is_complete and bool(seats) and not (awaits_speaker or refused)
        return replace(
            self,
            seats=tuple(seats),
            step=SetupStep.CHILDREN if moves_on else SetupStep.NAMES,
            missed_name=self.missed_name and not newcomers,
            refused_name=refused,
            awaits_speaker=awaits_speaker,
            is_complete=is_complete and not moves_on,
        )

    def _names_prompt(self) -> Prompt:
        extras = (
            _EVERYONE_IS_IN,
            YES,
            Option(phrases.SOLO, act=Act.SOLO),
            Option(phrases.TEAMS, act=Act.TEAMS),
            Option(phrases.NICKNAME, act=Act.NICKNAME),
        )
        options = (_EVERYONE_IS_IN,) if len(self.seats) > 1 and not self.awaits_speaker else ()
        line = (
            lines.YOUR_NAME
            if self.awaits_speaker
            else lines.who_is_playing(len(self.seats), teams=self.teams)
        )
        return _prompt(line, lines.HOW_TO_NAME, options, extras, names=True)

    def _children_prompt(self) -> Prompt:
        adults = [n for n, seat in enumerate(self.seats) if not seat.child]

        def option(group: tuple[int, ...]) -> Option:
            names = [plain_words(self.seats[n].name) for n in group]
            said = (listed(names).replace(",", ""), listed(names[::-1]).replace(",", ""), " ".join(names))
            return Option(said, frozenset(group), names_of(self.seats[n] for n in group))

        options = (Option(phrases.NOBODY, act=Act.NO), *(option((n,)) for n in adults))
        everyone = Option(phrases.ALL_OF_US, frozenset(adults))
        sizes = (2, 3) if len(adults) <= MAX_PLAYERS else (2,)
        groups = (option(group) for size in sizes for group in combinations(adults, size))
        extras = (Option(phrases.YES, frozenset(adults)) if len(self.seats) == 1 else YES, everyone, *groups)
        line = lines.ANY_CHILDREN if len(adults) == len(self.seats) else lines.OTHER_CHILDREN
        line = lines.ARE_YOU_A_CHILD if len(self.seats) == 1 else line
        return _prompt(line, lines.HOW_TO_NAME_CHILD, options, extras)


def begin_setup(
    saved_seats: tuple[Seat, ...], memory: Memory, preset: str, today: datetime, *, teams: bool
) -> Setup:
    last_seats = memory.last_seats
    ages = {plain_words(each.name): each.profile.age_on(today) for each in memory.league.people.values()}
    step = SetupStep.RESUME if saved_seats else SetupStep.SAME_PLAYERS if last_seats else SetupStep.NAMES
    return Setup(
        step, preset=preset, teams=teams, saved_seats=saved_seats, last_seats=last_seats, known_ages=ages
    )


def _told(seat: Seat, age: float | None) -> Seat:
    """A child, unless the age says otherwise. Seating them turns the age into a date of birth."""
    if not (age and YOUNGEST <= age <= OLDEST):
        return replace(seat, child=True)
    return replace(seat, child=age < ADULT_AGE, age=int(age), profile=replace(seat.profile, born=None))


def _prompt(
    line: str, how: str, options: tuple[Option, ...], extras: tuple[Option, ...] = (), *, names: bool = False
) -> Prompt:
    expectation = Expectation(options=options, extras=extras, names=names)
    return Prompt(PromptKind.SETUP, "", (Say(line),), expectation, how_to_reply=how)
