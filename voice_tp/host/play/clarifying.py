"""Asks for what a request left out: who, what name, or how long."""

from dataclasses import replace

from voice_tp.english.durations import TimeChange, time_request_in
from voice_tp.host.lines import company as lines
from voice_tp.host.lines import disputes as dispute_lines
from voice_tp.host.lines import rounds as round_lines
from voice_tp.host.lines.phrasing import listed
from voice_tp.host.play import company, disputes, prompts, who_spoke
from voice_tp.host.play.evening import Evening
from voice_tp.host.play.match import Match
from voice_tp.host.prompt import Prompt, PromptKind
from voice_tp.understanding.acts import Act, Subject
from voice_tp.understanding.intent import Intent

_MOST_LISTED = 8


def missing_from(intent: Intent, evening: Evening) -> Prompt | None:
    """The prompt that asks for the missing detail; None if the request is complete."""
    if intent.act is Act.TIME_LIMIT:
        return None if intent.time else prompts.how_long()
    if intent.act in (Act.FORGET_PLAYER, Act.MERGE_PLAYERS):
        league = evening.memory.league.people.values()
        known = [each.name for each in league if not each.same_as and each.name not in intent.names]
        question = lines.who_in_league(intent.act, intent.names)
        return prompts.which("", question, known[-_MOST_LISTED:], or_a_name=True) if question else None
    match = Match(evening)
    player, present = match.seat.name, [seat.name for seat in match.session.present]
    people = [each.name for each in match.session.people_here]
    match intent.act, intent.names:
        case Act.ADD_PLAYER, ():
            away = [seat.name for seat in match.session.seats if seat.name not in present]
            return prompts.which(player, lines.WHO_JOINS, away[:_MOST_LISTED], or_a_name=True)
        case Act.REMOVE_PLAYER, ():
            return prompts.which(player, lines.WHO_LEAVES, present, or_a_name=match.seat.members != ())
        case Act.THAT_WAS, () if (
            match.evening.prompt.kind is PromptKind.CONFIRM or match.position.results or match.position.round
        ):
            return prompts.which(player, round_lines.WHO_WAS_THAT, people)
        case Act.NOT_ME, () if who_spoke.disowns_winning_shout(match, intent):
            return prompts.which(player, round_lines.WHO_WAS_THAT, people)
        case Act.SAY_NAME, ():
            return prompts.which(player, lines.WHOSE_NAME, people)
        case Act.ARRANGE_TEAMS, () | (_,) if intent.subject in (Subject.TOGETHER, Subject.SWAP):
            others = [name for name in people if name not in intent.names]
            return prompts.which(player, lines.with_whom(intent.names), others)
        case Act.RENAME_PLAYER, ():
            return prompts.which(player, lines.WHOSE_NAME, present)
        case Act.RENAME_PLAYER, (name,) if company.seat_called(match, name):
            return prompts.which(player, lines.ask_new_name(name), (), or_a_name=True)
        case Act.OVERRULE_RIGHT | Act.MARK_RIGHT, _ if len(seats := disputes.claimants(match, intent)) > 1:
            names = [seat.name for seat in seats]
            return prompts.which(player, f"{dispute_lines.WHO_WAS_RIGHT} {listed(names, 'or')}?", names)
        case _:
            return None


def completed(request: Intent, reply: Intent) -> Intent:
    chosen = reply.option.value if reply.option else None
    if request.act is Act.TIME_LIMIT:
        time = time_request_in(chosen) if isinstance(chosen, str) else reply.time
        if time and time.change is TimeChange.SET:  # the request may have said "more", or "for each question"
            time = time_request_in(f"{request.text}, {time.seconds} seconds")
        return replace(request, time=time)
    return replace(request, names=(*request.names, *((chosen,) if isinstance(chosen, str) else reply.names)))
