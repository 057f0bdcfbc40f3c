"""What happens as the host goes from one mode to another. Each function returns the next mode."""

from dataclasses import replace

from voice_tp.english.durations import TimeChange, TimeRequest
from voice_tp.errors import UserError
from voice_tp.host.lines import company as company_lines
from voice_tp.host.lines import finale, reports
from voice_tp.host.lines import housekeeping as lines
from voice_tp.host.messages import DeviceNews, Leave
from voice_tp.host.modes import (
    Asleep,
    Confirming,
    Finished,
    Mode,
    Overlay,
    Paused,
    Playing,
    SettingUp,
    Waiting,
    main_mode,
)
from voice_tp.host.play import (
    answering,
    attending,
    company,
    forgetting,
    hosting,
    profiles,
    rounds,
    timekeeping,
    voices,
)
from voice_tp.host.play.evening import Evening
from voice_tp.host.play.match import Match
from voice_tp.host.play.setup import Setup, SetupStep, begin_setup
from voice_tp.host.state.plan import Plan, rematch
from voice_tp.understanding.acts import Act
from voice_tp.understanding.intent import Intent

_MOST_TIME_UPS = 3  # in a row, before the table is taken to have gone
_PAUSE_KEYS = (".", "host pause")  # what the one key for pausing and resuming sends


# What happens without words.


def at_start(evening: Evening, *, resume: bool, may_ask: bool) -> Mode:
    if resume:
        evening.is_paused = evening.session is not None and evening.session.is_paused
        return _resume_game(evening)
    evening.script.say(lines.HELLO if evening.appliance else lines.WELCOME)
    if evening.appliance:
        return Asleep()
    return _begin_game(evening, evening.plan) if evening.plan.seats and not may_ask else set_up(evening)


def on_form(evening: Evening, mode: Mode, plan: Plan) -> Mode:
    main = main_mode(mode)
    has_declined_it = isinstance(main, SettingUp) and not main.setup.offers_saved_game
    if evening.unfinished and not has_declined_it:
        return Confirming(main, lines.REPLACE_GAME, plan)
    return _begin_game(evening, plan)


def on_time_up(evening: Evening) -> Mode:
    match = Match(evening)
    (rounds if match.position.open_round else answering).run_out_of_time(match)
    evening.attention = replace(evening.attention, time_ups=evening.attention.time_ups + 1)
    if evening.attention.time_ups < _MOST_TIME_UPS or Match(evening).session.finished:
        return in_game(evening)
    evening.script.say(lines.GONE_QUIET)
    evening.script.reorient()
    return Waiting(Playing())


def on_silence(evening: Evening, mode: Mode) -> Mode:
    main = main_mode(mode)
    if isinstance(main, Asleep) or evening.is_paused:
        return main
    if isinstance(main, Finished) or (evening.appliance and isinstance(main, SettingUp)):
        return stop_for_now(evening, mode)
    evening.script.say(lines.GONE_QUIET)
    return Waiting(main)


def on_lapse(evening: Evening, mode: Mode, *_: object) -> Mode:
    if evening.prompt.meets:
        voices.meet(evening, None)
        return mode
    if isinstance(mode, Playing):
        rounds.after_gap(Match(evening))
        return mode
    evening.script.say(lines.LEFT_ALONE)
    return go_back(evening, mode)


def on_device_news(evening: Evening, mode: Mode, news: DeviceNews) -> Mode:
    evening.script.say(news.message)
    if news.all_well:
        evening.script.reorient()
        return mode.beneath if isinstance(mode, Waiting) else mode
    evening.script.listen()
    return mode if isinstance(mode, Overlay | Asleep) else Waiting(mode)


# Beginning and ending games.


def set_up(evening: Evening, *_: object, offer_saved: bool = True) -> Mode:
    evening.is_paused = False  # the game that was paused is being put away
    if evening.dealer and evening.session:  # there has been a game tonight
        evening.plan = replace(evening.plan, until=evening.session.limit.until)
    plan, saved = evening.plan, evening.unfinished if offer_saved else None
    if plan.seats and not saved:
        return _begin_game(evening, plan)
    setup = begin_setup(
        saved.present if saved else (), evening.memory, plan.preset, evening.now, teams=plan.teams
    )
    return SettingUp(replace(setup, seats=plan.seats, step=SetupStep.REPLACE) if plan.seats else setup)


def continue_setup(evening: Evening, mode: SettingUp, intent: Intent) -> Mode:
    if intent.act is Act.UNKNOWN and (
        intent.text or not (intent.spoken and evening.prompt.expectation.names)
    ):
        attending.puzzle_over(evening, intent)
        return mode
    setup = mode.setup.after(intent, evening.script)
    if setup.step is SetupStep.RESUMING:
        return _resume_game(evening)
    if setup.step is SetupStep.READY:
        plan = replace(
            evening.plan, seats=setup.seats, preset=setup.preset, team_requests=setup.team_requests
        )
        playing = _begin_game(evening, plan)
        for note in setup.notes:
            (profiles.learn_name if note.act is Act.SAY_NAME else profiles.note_taste)(Match(evening), note)
        return playing
    return SettingUp(setup)


def _begin_game(evening: Evening, plan: Plan, *, is_rematch: bool = False) -> Mode:
    evening.begin_game(plan, is_rematch=is_rematch)
    hosting.open_game(Match(evening))
    return Playing()


def play_again(evening: Evening, mode: Finished, intent: Intent) -> Mode:
    if not Match(evening).session.series_goes_on:
        evening.script.say(lines.REMATCH)
    return _begin_game(evening, rematch(Match(evening).session), is_rematch=True)


def _resume_game(evening: Evening) -> Mode:
    evening.reopen_game()
    evening.script.say(lines.WELCOME_BACK)
    evening.script.say(reports.score(Match(evening).session))
    evening.script.reorient()
    if Match(evening).session.is_replay and evening.unfinished:
        evening.script.say(finale.REPLAY)
    if evening.plan.minutes:
        request = TimeRequest(TimeChange.SET, 60 * evening.plan.minutes)
        timekeeping.set_time_limit(Match(evening), Intent(Act.TIME_LIMIT, time=request))
    evening.plan = replace(evening.plan, seats=(), first=0)
    return in_game(evening)


def in_game(evening: Evening) -> Playing | Finished:
    return Finished() if Match(evening).session.finished else Playing()


def stop_for_now(evening: Evening, mode: Mode, *_: object) -> Mode:
    """A page keeps the result up, and offers a new game."""
    return _leave(evening, mode, stays_up=evening.has_page)


def _leave(evening: Evening, mode: Mode, *, stays_up: bool = False) -> Mode:
    session = evening.session
    if isinstance(main_mode(mode), Finished) and session and session.series and session.series_goes_on:
        evening.script.say(finale.champion_of(session))
    evening.script.say(lines.goodbye(in_play=isinstance(main_mode(mode), Playing), is_saved=evening.is_saved))
    if evening.appliance or stays_up:
        evening.is_paused = False
        voices.forget_everyone(evening)
        return Asleep()
    evening.script.append(Leave())
    return mode


# On top of a main mode.


def pause(evening: Evening, mode: Mode, intent: Intent) -> Mode:
    if isinstance(mode, Paused) and intent.text in _PAUSE_KEYS:
        return resume(evening, mode, intent)
    evening.is_paused = True
    return main_mode(mode)


def resume(evening: Evening, mode: Mode, intent: Intent) -> Mode:
    evening.is_paused = False
    return go_back(evening, mode)


def go_back(evening: Evening, mode: Mode, *_: object) -> Mode:
    evening.script.reorient()
    return main_mode(mode)


def ask_to_leave(evening: Evening, mode: Mode, intent: Intent) -> Mode:
    main, act = main_mode(mode), intent.act if evening.appliance else Act.QUIT
    question = lines.are_you_sure(act, in_play=isinstance(main, Playing), is_saved=evening.is_saved)
    return Confirming(main, question, Intent(act))


def ask_to_start_afresh(evening: Evening, mode: Playing, intent: Intent) -> Mode:
    return Confirming(mode, lines.REPLACE_GAME, Intent(Act.NEW_GAME))


def arrange_teams(evening: Evening, mode: Playing | Finished, intent: Intent) -> Mode:
    match = Match(evening)
    try:
        seats = company.rearranged(match, intent)
    except UserError as problem:
        evening.script.say(str(problem))
        return go_back(evening, mode)
    if isinstance(mode, Playing) and [seat.id for seat in seats] == [
        seat.id for seat in match.session.present
    ]:
        company.change_teams(match, seats)
        return mode
    plan = replace(rematch(match.session), first=0, series=(), seconds_left=None, team_requests=(intent,))
    if match.position.results:
        return Confirming(mode, company_lines.NEW_TEAMS_NEW_GAME, plan)
    evening.session = None  # nothing has happened in it that is worth keeping aside
    return _begin_game(evening, plan)


def ask_to_change_league(evening: Evening, mode: Mode, intent: Intent) -> Mode:
    try:
        return Confirming(main_mode(mode), forgetting.question_for(evening, intent), intent)
    except UserError as problem:
        evening.script.say(str(problem))
        return go_back(evening, mode)


def confirmed(evening: Evening, mode: Confirming, intent: Intent) -> Mode:
    match mode.on_yes:
        case Plan() as plan:
            return _begin_game(evening, plan)
        case Intent(act=Act.FORGET_PLAYER) as request:
            forgetting.forget(evening, request)
            if isinstance(mode.beneath, SettingUp) and not mode.beneath.setup.seats:
                return _offer_again(evening, mode.beneath.setup)
            return go_back(evening, mode)
        case Intent(act=Act.MERGE_PLAYERS) as request:
            forgetting.merge(evening, request)
            return go_back(evening, mode)
        case Intent(act=Act.NEW_GAME):
            return set_up(evening, offer_saved=False)
        case Intent(act=Act.QUIT):
            return _leave(evening, mode)
        case _:
            evening.script.say(lines.SHUTTING_DOWN)
            evening.script.append(Leave(power_off=True))
            return mode


def _offer_again(evening: Evening, setup: Setup) -> SettingUp:
    """Restarts the set-up, since its first question names the last players, who have just changed."""
    saved = evening.unfinished.present if evening.unfinished and setup.offers_saved_game else ()
    return SettingUp(begin_setup(saved, evening.memory, setup.preset, evening.now, teams=setup.teams))


def show_every_move(evening: Evening, mode: Playing, intent: Intent) -> Mode:
    return Playing(every_move=True)
