"""Who is speaking: what the host makes of that, and the lessons from which the listener learns it.

The host never holds a voiceprint. It knows an utterance by its number, and tells the listener whose it was.
"""

from dataclasses import replace

from voice_tp.english.words import plain_words
from voice_tp.host.lines import questions
from voice_tp.host.messages import ForgetVoice, VoiceLesson
from voice_tp.host.play.evening import Evening
from voice_tp.host.play.match import Match
from voice_tp.host.state.acquaintance import Acquaintance
from voice_tp.host.state.seats import Seat, with_members
from voice_tp.host.state.session import Session
from voice_tp.understanding.acts import Act, Subject
from voice_tp.understanding.expectation import Expectation
from voice_tp.understanding.intent import Asks, Intent
from voice_tp.understanding.slots.people import own_team_name_in, speaks_of_self

_MOST_TO_MEET = 6  # with more strangers than this, asking each to speak would be a chore
# Where "me" stands in for a name that was not given.
_ABOUT_THE_SPEAKER = (
    *(Act.REMOVE_PLAYER, Act.SKIP_PLAYER, Act.SAY_NAME, Act.THAT_WAS, Act.SCORE, Act.STATUS, Act.LEAGUE),
    *(Act.EASIER, Act.HARDER, Act.CHILD_CARDS, Act.ADULT_CARDS, Act.TASTE, Act.CHOICES, Act.NO_CHOICES),
)


def everyone(session: Session) -> list[Seat]:
    return with_members(session.company)


def speaker_of(intent: Intent, session: Session | None) -> Seat | None:
    """They may have left the game."""
    seated = with_members(session.seats) if session else ()
    return next((each for each in seated if each.id == intent.speaker), None)


def signed(line: str, session: Session) -> tuple[str, str]:
    """Splits a typed line such as "Tom: Paris" into an id and the rest. Any other line gets no id."""
    name, _, rest = line.partition(":")
    named = (each.id for each in with_members(session.seats) if plain_words(each.name) == plain_words(name))
    id = next(named, "") if rest.strip() else ""
    return id, rest.strip() if id else line


def as_meant_by_speaker(intent: Intent, evening: Evening) -> Intent:
    """With "me" made a name, and with a reply to someone else's question marked to be checked."""
    session, expected = evening.session, evening.prompt.expectation
    speaker = speaker_of(intent, session)
    if _is_coming_back(intent, speaker, expected):
        return replace(intent, act=Act.ADD_PLAYER, names=(speaker.name,) if speaker else ())
    if not (session and speaker):
        return intent
    side = session.side_of(speaker.id) or speaker
    is_anothers = _is_out_of_turn(side, evening)
    if (
        is_anothers
        and intent.act is Act.ANSWER
        and not intent.spoken
        and intent.text
        and not expected.table_judged
    ):
        return replace(intent, asks=Asks.COMMIT) if intent.judgement and intent.judgement.heard else intent
    is_own_guess = intent.is_too_late or not (intent.spoken or speaker.name in expected.away)
    uses_the_go = intent.act is Act.PASS or (intent.act is Act.GUESS and not is_own_guess)
    if is_anothers and uses_the_go:
        return replace(intent, is_doubtful=True)
    is_for_team = intent.act is Act.RENAME_PLAYER and bool(own_team_name_in(intent.text))
    if not (speaks_of_self(intent.text) or is_for_team or intent.act is Act.TASTE):
        return intent
    is_one_short = {
        Act.RENAME_PLAYER: len(intent.names) == 1 and intent.names[0] not in expected.players,
        Act.ARRANGE_TEAMS: intent.subject in (Subject.TOGETHER, Subject.SWAP)
        and speaker.name not in intent.names,
        Act.OVERRULE_RIGHT: not intent.names and _has_lately_missed(session, side),
    }.get(intent.act, intent.act in _ABOUT_THE_SPEAKER and not intent.names)
    meant = side if is_for_team else speaker
    return replace(intent, names=(meant.name, *intent.names)) if is_one_short else intent


def refuses_yes(evening: Evening, intent: Intent) -> bool:
    """Whether another player is confirming their own heckle. If so, the check is put to the player again.

    A grown-up may speak for a child. By voice a second yes stands, since the player may only sound odd.
    """
    expected, session = evening.prompt.expectation, evening.session
    is_check = bool(expected.checking) or expected.proposal in (Act.PASS, Act.GUESS)
    is_yes = intent.act in (Act.YES, Act.CHOOSE)
    if not (session and is_check and is_yes and (speaker := speaker_of(intent, session))):
        return False
    seat = session.seat
    is_parent = seat.child and not speaker.child
    is_known = bool(expected.answerers) and evening.acquaintance.met.issuperset(expected.answerers)
    may_be_own = intent.spoken and (evening.attention.has_refused_a_yes or not is_known)
    if is_parent or may_be_own or not _is_out_of_turn(session.side_of(speaker.id) or speaker, evening):
        return False
    evening.attention = replace(evening.attention, has_refused_a_yes=True)
    evening.script.say(questions.only_from(seat))
    return True


def note_hearing(evening: Evening, intent: Intent) -> None:
    known = evening.acquaintance
    if intent.act is not Act.TALK or evening.prompt.lapses or not intent.spoken:  # other talk changes nothing
        is_listening = known.is_listening or intent.utterance > 0
        evening.acquaintance = replace(known, is_listening=is_listening, speaker=intent.speaker)


def note_answer(evening: Evening, intent: Intent) -> None:
    evening.acquaintance = replace(
        evening.acquaintance, last_answer=intent.utterance, answered_by=intent.speaker
    )


def learn(match: Match, intent: Intent, seat: Seat, *, is_answer: bool = False) -> None:
    """From what a player says on their own turn, unless it is known to be someone speaking for them."""
    if is_answer and intent.utterance:
        note_answer(match.evening, intent)
    _teach_unless_anothers(match.evening, intent.utterance, intent.speaker, seat)


def learn_from_check(match: Match, reply: Intent) -> None:
    """From the answer and the yes, or a voice that is always checked would never be learned."""
    known = match.evening.acquaintance
    _teach_unless_anothers(match.evening, known.last_answer, known.answered_by, match.seat)
    learn(match, reply, match.seat)


def learn_last_answer(match: Match, person: Seat | None) -> None:
    """With no person, whatever it taught is taken back."""
    if utterance := match.evening.acquaintance.last_answer:
        match.script.append(VoiceLesson(utterance, None))
        if person:
            _teach(match.evening, utterance, person)


def to_meet(match: Match) -> Seat | None:
    """Someone whose voice a round of shouting needs, and who has not been asked for it."""
    known = match.evening.acquaintance
    strangers = [each for each in match.session.people_here if not (each.team or each.id in known.met)]
    is_worth_it = known.is_listening and not match.evening.preferences.table_judged
    return strangers[0] if is_worth_it and 0 < len(strangers) <= _MOST_TO_MEET else None


def meet(evening: Evening, intent: Intent | None) -> None:
    """They are asked once, whether or not they reply. Any words will do."""
    person, known = evening.prompt.meets, evening.acquaintance
    evening.acquaintance = replace(known, met=known.met | {person})
    if intent and intent.utterance and intent.act is not Act.NO:
        evening.script.append(VoiceLesson(intent.utterance, person))


def forget_everyone(evening: Evening) -> None:
    evening.acquaintance = Acquaintance()
    evening.script.append(ForgetVoice(None))


def _is_coming_back(intent: Intent, speaker: Seat | None, expected: Expectation) -> bool:
    """ "I'm back", or "I want to play again", from someone who has left or may have."""
    is_bare = not (intent.names or intent.option) and speaks_of_self(intent.text)
    if not (is_bare and Act.ADD_PLAYER in expected.acts):
        return False
    if speaker:
        return speaker.name in expected.away and intent.act in (Act.ADD_PLAYER, Act.RESUME, Act.NEW_GAME)
    return bool(expected.away) and intent.act is Act.RESUME and not expected.idle


def _is_out_of_turn(side: Seat, evening: Evening) -> bool:
    expected = evening.prompt.expectation
    return evening.prompt.player not in ("", side.name) and bool(expected.card or expected.figure)


def _teach_unless_anothers(evening: Evening, utterance: int, speaker: str, seat: Seat) -> None:
    """A voice that has never been learned is often taken for the one most like it, so it is taught anyway."""
    if speaker in ("", seat.id) or seat.id not in evening.acquaintance.met:
        _teach(evening, utterance, seat)


def _teach(evening: Evening, utterance: int, seat: Seat) -> None:
    if utterance and not seat.team:  # a team's words may be any member's
        evening.script.append(VoiceLesson(utterance, seat.id))
        evening.acquaintance = replace(evening.acquaintance, met=evening.acquaintance.met | {seat.id})


def _has_lately_missed(session: Session, side: Seat) -> bool:
    round, ruling = session.disputable_round, session.ruling
    tries = round.goes if round else ruling.attempts if ruling else ()
    return any(each.player == side.id and not each.right for each in tries)
