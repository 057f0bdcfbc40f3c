"""Every transition between the host's modes, and the prompt of each.

`TABLE` says which acts each mode takes, and what each does. Understanding is told the acts of the
present mode and gives back no others, so what is not in the table cannot happen. A transition adds to
the evening's script and returns the next mode; the host then ends the script with that mode's prompt.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from voice_tp.host import changes
from voice_tp.host.lines import housekeeping as lines
from voice_tp.host.modes import (
    Asleep,
    Checking,
    Clarifying,
    Confirming,
    Finished,
    MainMode,
    Mode,
    Overlay,
    Paused,
    Playing,
    SettingUp,
    Waiting,
    is_in_game,
    main_mode,
    settled,
)
from voice_tp.host.play import (
    answering,
    attending,
    clarifying,
    commands,
    company,
    disputes,
    enquiries,
    flow,
    moving,
    profiles,
    prompts,
    rounds,
    timekeeping,
    who_spoke,
)
from voice_tp.host.play.evening import Evening
from voice_tp.host.play.match import Match
from voice_tp.host.play.setup import SetupStep
from voice_tp.host.prompt import Prompt
from voice_tp.host.state.seats import with_members
from voice_tp.judge.verdict import Card
from voice_tp.understanding.acts import Act
from voice_tp.understanding.expectation import Expectation
from voice_tp.understanding.intent import Intent
from voice_tp.understanding.phrases import CONSENT

_NEVER_CHECKED = (Act.QUIT, Act.SHUT_DOWN, Act.FORGET_PLAYER, Act.MERGE_PLAYERS, Act.TALK, Act.WAIT)

Handler: TypeAlias = Callable[[Match, Intent], None]
ModeChange: TypeAlias = Callable[[Evening, Any, Intent], Mode]  # the second argument is in its row's modes


def after(intent: Intent, evening: Evening, mode: Mode) -> Mode:
    if needs_checking(intent):
        can_check = isinstance(mode, SettingUp | Playing | Finished | Checking)
        if can_check and intent.act not in (Act.YES, Act.NO):
            return Checking(main_mode(mode), replace(intent, is_doubtful=False))
        intent = replace(intent, act=Act.UNKNOWN)
    if isinstance(mode, Checking) and intent.act not in _CHANGES[Checking]:
        return _as_if_beneath(evening, mode, intent)
    return _CHANGES[type(mode)][intent.act](evening, mode, intent)


def needs_checking(intent: Intent) -> bool:
    """Whether to ask "Did you want ...?" first. Not for acts that are confirmed anyway, or do nothing."""
    return intent.is_doubtful and intent.act not in _NEVER_CHECKED


def prompt_for(evening: Evening, mode: Mode) -> Prompt:
    """The prompt for a mode. A game first takes every step that needs nobody's decision."""
    player = Match(evening).seat.name if isinstance(main_mode(mode), Playing) else ""
    acts = frozenset(_CHANGES[type(mode)])
    match mode:
        case Asleep():
            prompt, acts = prompts.asleep(), acts - {Act.QUIT} if evening.appliance else acts
        case SettingUp(setup):
            prompt = setup.prompt()
        case Playing(every_move):
            prompt = flow.next_prompt(Match(evening), every_move=every_move)
        case Finished():
            prompt = flow.next_prompt(Match(evening))
        case Paused() | Waiting():
            prompt = prompts.paused(player)
        case Confirming(_, question, on_yes):
            prompt = prompts.before_acting(
                player, question, on_yes.act if isinstance(on_yes, Intent) else None
            )
        case Checking(beneath, guess):
            prompt = prompts.check(lines.did_you_want(guess), prompt_for(evening, beneath))
            acts |= prompt.expectation.acts
        case Clarifying(_, _, prompt):
            pass
    main, session = main_mode(mode), evening.session if is_in_game(mode) else None
    being_seated = (*main.setup.seats, *main.setup.last_seats) if isinstance(main, SettingUp) else ()
    people = with_members(session.seats if session else being_seated)
    names = (*(each.name for each in people), *(each.name for each in evening.memory.league.people.values()))
    here = {each.id for each in with_members(session.company if session else ())}
    expectation = replace(
        prompt.expectation,
        acts=acts,
        players=tuple(dict.fromkeys(names)),
        away=tuple(each.name for each in people if session and each.id not in here),
        people=tuple(each.id for each in people if session and not each.team),
        after_verdict=bool(session and (session.ruling or session.disputable_round)),
        proposal=_proposal(mode),
    )
    return replace(prompt, expectation=expectation)


def at_card(card: Card, *, team: bool, child: bool) -> Expectation:
    """What a game expects at an open question, for judging an answer outside one."""
    return Expectation(card=card, acts=frozenset(_CHANGES[Playing]), team=team, child=child)


def _proposal(mode: Mode) -> Act | None:
    match mode:
        case Confirming(on_yes=Intent(act=act)) | Checking(guess=Intent(act=act)) if act is not Act.CHOOSE:
            return None if act in CONSENT else act
    is_replacing = isinstance(mode, SettingUp) and mode.setup.step is SetupStep.REPLACE
    return Act.NEW_GAME if isinstance(mode, Finished) or is_replacing else None


def woken_by(intent: Intent, mode: Mode) -> MainMode | None:
    """The mode that typing wakes a waiting game to. Not for a ruling, whose question is hidden."""
    plays_on = isinstance(mode, Waiting) and intent.act not in (Act.RESUME, *_RULINGS)
    return main_mode(mode) if plays_on else None


# What an overlay hands to the mode beneath it.


def _guessed_right(evening: Evening, mode: Checking, intent: Intent) -> Mode:
    return _as_if_beneath(evening, mode, mode.guess)


def _clarified(evening: Evening, mode: Clarifying, intent: Intent) -> Mode:
    return _as_if_beneath(evening, mode, clarifying.completed(mode.request, intent))


def _as_if_beneath(evening: Evening, mode: Overlay, intent: Intent) -> Mode:
    beneath = settled(evening, mode.beneath)
    evening.prompt = prompt_for(evening, beneath)
    return after(intent, evening, beneath)


def _pass_down(evening: Evening, mode: Overlay, intent: Intent) -> Mode:
    """Hands the act to the mode beneath. If the game changes, play goes on, unless it is paused."""
    if intent.act not in _CHANGES[type(mode.beneath)]:
        return mode
    before = evening.session and evening.session.position
    later = after(intent, evening, mode.beneath)
    if isinstance(later, Overlay):
        return later
    evening.script.extend(evening.script.closing_lines)
    evening.script.reorient()
    now = evening.session and evening.session.position
    is_unchanged = before == now and type(later) is type(mode.beneath)
    return replace(mode, beneath=later) if is_unchanged and isinstance(mode, Waiting | Clarifying) else later


# Ways to make a transition.


def _staying(handler: Callable[[Evening, Intent], None]) -> ModeChange:
    def change(evening: Evening, mode: Mode, intent: Intent) -> Mode:
        handler(evening, intent)
        return mode

    return change


def _playing(handler: Handler, in_a_round: Handler | None = None) -> ModeChange:
    def change(evening: Evening, mode: Mode, intent: Intent) -> Mode:
        match = Match(evening)
        (in_a_round if in_a_round and match.position.open_round else handler)(match, intent)
        return changes.in_game(evening)

    return _once_complete(change)


def _once_complete(change: ModeChange) -> ModeChange:
    def complete_first(evening: Evening, mode: Mode, intent: Intent) -> Mode:
        prompt = clarifying.missing_from(intent, evening)
        return Clarifying(main_mode(mode), intent, prompt) if prompt else change(evening, mode, intent)

    return complete_first


_IN_GAME = (Playing, Finished)
_OVERLAYS = (Paused, Waiting, Confirming, Clarifying)
_ASKING = (SettingUp, *_IN_GAME, Confirming, Clarifying)
_AWAKE = (SettingUp, *_IN_GAME, *_OVERLAYS)
_ALWAYS = (Asleep, *_AWAKE)

_RULINGS = (Act.MARK_RIGHT, Act.MARK_WRONG)
_SETUP_ACTS = (
    *(Act.CHOOSE, Act.YES, Act.NO, Act.NAMES, Act.DONE, Act.TEAMS, Act.SOLO, Act.NICKNAME),
    *(Act.ADD_PLAYER, Act.REMOVE_PLAYER, Act.CHILD_CARDS, Act.NEW_GAME, Act.RESUME, Act.UNDO, Act.UNKNOWN),
    *(Act.GUESS, Act.PASS, Act.ARRANGE_TEAMS, Act.SAY_NAME, Act.TASTE),
)
_GAME_COMMANDS: Mapping[Act, Handler] = {
    Act.OVERRULE_RIGHT: disputes.overrule,
    Act.OVERRULE_WRONG: disputes.overrule,
    Act.THAT_WAS: who_spoke.say_who,
    Act.NOT_ME: who_spoke.say_who,
    Act.UNDO: disputes.undo,
    Act.REMEMBER: disputes.remember_answer,
    Act.SWAP_CARD: disputes.retire_card,
    Act.SCORE: enquiries.tell_score,
    Act.STATUS: enquiries.tell_status,
    Act.TEAMS: enquiries.tell_teams,
    Act.LAST_ANSWER: enquiries.tell_last_answer,
    Act.MORE: enquiries.tell_fact,
    Act.SPELL: enquiries.spell,
    Act.WRAP_UP: commands.wrap_up,
    Act.TIME_LIMIT: timekeeping.set_time_limit,
    Act.CHOICES: commands.set_multiple_choice,
    Act.NO_CHOICES: commands.set_multiple_choice,
    Act.ADD_PLAYER: company.add_players,
    Act.REMOVE_PLAYER: company.remove_players,
    Act.SKIP_PLAYER: company.skip_players,
    Act.RENAME_PLAYER: company.rename_player,
    Act.SAY_NAME: profiles.learn_name,
    Act.TASTE: profiles.note_taste,
    Act.OWN_ROUND: rounds.call_own_round,
    Act.EASIER: company.shift_cards,
    Act.HARDER: company.shift_cards,
    Act.CHILD_CARDS: company.set_audience,
    Act.ADULT_CARDS: company.set_audience,
}

# Acts, the modes that take them, and what happens. Where two rows meet, the first counts.
TABLE: tuple[tuple[Iterable[Act], Iterable[type[Mode]], ModeChange], ...] = (
    ([Act.WAKE], [Asleep], changes.set_up),
    # Setting up.
    (_SETUP_ACTS, [SettingUp], changes.continue_setup),
    ([Act.TIME_LIMIT], [SettingUp], _once_complete(_staying(timekeeping.plan_time_limit))),
    ([*_GAME_COMMANDS, *_RULINGS, Act.HINT], [SettingUp], _staying(commands.wait_for_game)),
    # Playing.
    ([Act.CHOOSE, Act.YOU_PICK, Act.ROLL], [Playing], _playing(moving.choose, rounds.take_reply)),
    ([Act.OTHER_OPTIONS], [Playing], changes.show_every_move),
    ([Act.ANSWER, Act.PASS], [Playing], _playing(answering.take_answer, rounds.take_answer)),
    ([Act.GUESS], [Playing], _playing(rounds.take_guess)),
    ([Act.HINT], _IN_GAME, _playing(answering.give_hint, rounds.give_hint)),
    ([Act.REVEAL], [Playing], _playing(answering.reveal, rounds.reveal)),
    ([Act.YES, Act.NO], [Playing], _playing(answering.take_ruling, rounds.take_reply)),
    ([Act.ARRANGE_TEAMS], _IN_GAME, _once_complete(changes.arrange_teams)),
    ([Act.NEW_GAME], [Playing], changes.ask_to_start_afresh),
    (_RULINGS, _IN_GAME, _playing(disputes.overrule)),
    *(([act], _IN_GAME, _playing(handler)) for act, handler in _GAME_COMMANDS.items()),
    # Finished.
    ([Act.YES, Act.NEW_GAME], [Finished], changes.play_again),
    ([Act.CHOOSE], [Finished], changes.set_up),
    ([Act.NO], [Finished], changes.stop_for_now),
    # On top.
    ([Act.YES, Act.MARK_RIGHT], [Confirming], changes.confirmed),
    ([Act.YES, Act.MARK_RIGHT], [Checking], _guessed_right),
    ([Act.CHOOSE, Act.NAMES, Act.TIME_LIMIT], [Clarifying], _clarified),
    ([Act.NO, Act.MARK_WRONG], [Confirming, Checking, Clarifying], changes.go_back),
    ([Act.UNDO], [Confirming, Clarifying], changes.go_back),
    ([Act.TALK], [Confirming, Checking], changes.on_lapse),
    (_RULINGS, [Paused], _staying(commands.repeat)),
    (_RULINGS, [Waiting], changes.go_back),
    ([*_GAME_COMMANDS, Act.NEW_GAME, Act.ARRANGE_TEAMS], _OVERLAYS, _pass_down),
    # Anywhere.
    ([Act.PAUSE], _AWAKE, changes.pause),
    ([Act.RESUME], _AWAKE, changes.resume),
    ([Act.QUIT], _ALWAYS, changes.ask_to_leave),
    ([Act.SHUT_DOWN], _ALWAYS, changes.ask_to_leave),
    ([Act.LEAGUE], _AWAKE, _staying(enquiries.tell_league)),
    ([Act.FORGET_PLAYER, Act.MERGE_PLAYERS], _AWAKE, _once_complete(changes.ask_to_change_league)),
    (commands.ADJUSTMENTS, _ALWAYS, _staying(commands.adjust)),
    ([Act.REPEAT], _ALWAYS, _staying(commands.repeat)),
    ([Act.HELP], _ALWAYS, _staying(enquiries.give_help)),
    ([Act.JOIN_CODE], _ALWAYS, _staying(commands.tell_join_code)),
    ([Act.WAIT], [*_ASKING, Checking], _staying(attending.give_time)),
    ([Act.TALK], _ALWAYS, _staying(attending.let_pass)),
    ([Act.UNKNOWN], _ALWAYS, _staying(attending.puzzle_over)),
)

_CHANGES: Mapping[type[Mode], Mapping[Act, ModeChange]] = {
    mode: {act: change for acts, modes, change in reversed(TABLE) if mode in modes for act in acts}
    for mode in (*_ALWAYS, Checking)
}
