"""Turns one of the sentence model's senses into a request, by taking its details out of the words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from voice_tp.english.durations import time_request_in
from voice_tp.judge.verdict import Judgement, Verdict
from voice_tp.understanding.acts import Act, Subject
from voice_tp.understanding.channels import Channel
from voice_tp.understanding.intent import Intent, answer
from voice_tp.understanding.learned.labelling import Sense
from voice_tp.understanding.learned.models import ordinary_words
from voice_tp.understanding.requests import gives_grounds_to_swap, is_request
from voice_tp.understanding.slots import names, people
from voice_tp.understanding.slots.details import tells_of_child, word_to_spell
from voice_tp.understanding.slots.guesses import guess_in
from voice_tp.understanding.slots.name_lists import names_meant
from voice_tp.understanding.slots.options import chosen_option

_AGREED = 0.55  # the share of the readings that must give the same names
_SHORT_CHOICE = 5  # words
_ABOUT_A_PLAYER = (
    *(Act.REMOVE_PLAYER, Act.SKIP_PLAYER, Act.FORGET_PLAYER, Act.EASIER, Act.HARDER, Act.STATUS),
    *(Act.CHILD_CARDS, Act.ADULT_CARDS, Act.MERGE_PLAYERS),
)
_TOLD_AS_FACTS = (Act.GUESS, Act.TASTE, Act.SAY_NAME, Act.THAT_WAS, Act.NOT_ME)
WITH_DETAILS = (
    *_ABOUT_A_PLAYER,
    *(Act.CHOOSE, Act.NAMES, Act.ADD_PLAYER, Act.RENAME_PLAYER, Act.TIME_LIMIT, Act.SPELL),
    *(Act.GUESS, Act.TASTE, Act.SAY_NAME, Act.ARRANGE_TEAMS, Act.THAT_WAS),
)


def request_for(sense: Sense, readings: Mapping[str, float], channel: Channel) -> Intent | None:
    """`readings` of the same words have weights. None if the prompt does not take it, or lacks a detail."""
    text = next(iter(readings))
    intent = _with_details(sense, readings, channel) if channel.listens_for(sense.act, text) else None
    if intent is None or sense.option or sense.act in _TOLD_AS_FACTS or is_request(sense.act, text):
        return intent
    if sense.act is Act.SWAP_CARD and gives_grounds_to_swap(text):
        return replace(intent, is_doubtful=channel.expected.card is None)  # it would cancel a verdict
    if sense.act in (Act.SWAP_CARD, Act.FORGET_PLAYER, Act.SHUT_DOWN):
        return None
    return replace(intent, is_remark=True, is_doubtful=sense.act is Act.REMEMBER)


def _with_details(sense: Sense, readings: Mapping[str, float], channel: Channel) -> Intent | None:
    expected, texts = channel.expected, list(readings)
    text = texts[0]
    intent = Intent(sense.act, text, sense.option, subject=sense.subject, about_child=tells_of_child(text))
    if intent.about_child or sense.act is Act.CHILD_CARDS:
        intent = replace(intent, figure=people.age_in(text))
    match sense.act:
        case Act.UNKNOWN:
            return None
        case Act.CHOOSE if sense.option is None:
            return _chosen(texts, channel)
        case Act.GUESS:
            guess = next(filter(None, map(guess_in, texts)), None)
            return guess and replace(guess, names=_known(_names(texts[:1], channel), channel))
        case Act.THAT_WAS:
            return replace(
                intent, names=players_in([people.without_denials(each) for each in texts], channel)
            )
        case Act.TASTE:
            return _taste(intent, texts, channel)
        case Act.SAY_NAME:
            whose, sound = people.sound_of_name(text)
            return replace(intent, names=_known(players_in([whose], channel), channel)[:1], word=sound)
        case Act.ARRANGE_TEAMS:
            named = _known(players_in(texts, channel), channel)
            against = _known(players_in([people.other_side_in(text)], channel), channel)
            return replace(intent, names=named, against=against, figure=people.team_count_in(text))
        case Act.PASS if sense.option is None:
            return answer(Judgement(Verdict.WRONG, text, passed=True))
        case Act.TIME_LIMIT:
            return replace(intent, time=next(filter(None, map(time_request_in, texts)), None))
        case Act.SPELL if expected.card:
            words = (word_to_spell(each, expected.card.question) for each in texts)
            return replace(intent, word=next(filter(None, words), ""))
        case Act.UNDO if "steal" in text.lower():
            return replace(intent, subject=Subject.STEALS)
        case Act.DONE if expected.names and (last := names.names_before_done(text, ordinary_words())):
            return replace(intent, act=Act.NAMES, option=None, names=tuple(last), is_everyone=True)
        case Act.NAMES:
            return _introduced(intent, readings, channel)
        case Act.ADD_PLAYER | Act.SOLO:
            found = _names(texts, channel)
            return replace(intent, names=found, includes_speaker=not found and names.mentions_speaker(text))
        case Act.RENAME_PLAYER if own := people.own_team_name_in(text):
            return replace(intent, names=(names.as_name(own),))
        case Act.RENAME_PLAYER:
            if not ((found := _names(texts, channel)) or channel.typed):
                return None
            return replace(intent, names=tuple(sorted(found, key=lambda name: name not in expected.players)))
        case Act.LEAGUE | Act.SCORE | Act.OVERRULE_RIGHT | Act.OVERRULE_WRONG:
            return replace(intent, names=_known(_names(texts[:1], channel), channel))
        case act if act in _ABOUT_A_PLAYER:
            return replace(intent, names=players_in(texts, channel))
    return intent


def _taste(intent: Intent, texts: Sequence[str], channel: Channel) -> Intent | None:
    """People tell each other what they love, so a spoken "I love..." is checked first."""
    named, subject = _known(_names(texts[:1], channel), channel), people.subject_in(intent.text)
    is_plain = channel.typed or bool(named) or not people.speaks_of_self(intent.text)
    way = Subject.LESS if people.asks_for_less(intent.text) else intent.subject
    return replace(intent, names=named, word=subject, subject=way, is_doubtful=not is_plain)


def _known(named: Iterable[str], channel: Channel) -> tuple[str, ...]:
    return tuple(name for name in named if name in channel.expected.players)


def _chosen(texts: Sequence[str], channel: Channel) -> Intent | None:
    """An option that any reading names comes before one that a reading is only like."""
    # In a long stretch of talk, some word always sounds like an option.
    short = [text for text in texts if channel.typed or len(text.split()) <= _SHORT_CHOICE]
    tries = (*((text, False) for text in texts), *((text, True) for text in short))
    found = (chosen_option(text, channel.expected, loosely=loosely) for text, loosely in tries)
    option = next(filter(None, found), None)
    return Intent(Act.CHOOSE, option.phrases[0], option) if option else None


def _names(texts: Iterable[str], channel: Channel, *, by_sound: bool = False) -> tuple[str, ...]:
    """From the first reading that has any."""
    found = (
        names.names_in(text, channel.expected.players, ordinary_words(), by_sound=by_sound) for text in texts
    )
    return tuple(next(filter(None, found), ()))


def players_in(texts: Sequence[str], channel: Channel) -> tuple[str, ...]:
    """Those who are named in any reading, or else by sound. Only a typed name may be a stranger's."""
    tries = (_names([text], channel, by_sound=by_sound) for by_sound in (False, True) for text in texts)
    known = (_known(found, channel) for found in tries)
    return next(filter(None, known), ()) or (_names(texts, channel) if channel.typed else ())


def _introduced(intent: Intent, readings: Mapping[str, float], channel: Channel) -> Intent | None:
    """The names on which enough of the readings agree."""
    votes: dict[tuple[str, ...], float] = defaultdict(float)
    for text, weight in readings.items():
        votes[_newcomers(text, channel)] += weight / sum(readings.values())
    found = max(votes, key=lambda each: votes[each] * bool(each))
    text, found = next(iter(readings)), found if votes[found] >= _AGREED else ()
    if not (found or names.mentions_speaker(text)):
        return None
    return replace(
        intent,
        names=found,
        includes_speaker=names.mentions_speaker(text),
        is_everyone=names.says_everyone(text),
    )


def _newcomers(text: str, channel: Channel) -> tuple[str, ...]:
    is_clear = channel.typed or names.is_clearly_heard(text, ordinary_words())
    found = names_meant(text, lambda part: _names([part], channel)) if is_clear else ()
    if found or names.mentions_speaker(text):
        return found
    return tuple(filter(None, [names.name_by_sound(text, ordinary_words())]))
