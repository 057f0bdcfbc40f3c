"""Synthetic players, and the real recognizer."""

import shutil
from itertools import cycle

import numpy as np
import pytest

from scripts.harness import acoustics
from scripts.harness.acoustics import COMMANDS, PLANET, VOICES, at, speak_to, track
from voice_tp.errors import UserError
from voice_tp.judge.verdict import Card
from voice_tp.speech.recognition.listener import Listener
from voice_tp.speech.recognition.recording import intents
from voice_tp.speech.recognition.vosk import decoders
from voice_tp.understanding.endpointing import BRISK

MOON_YEAR = Card("In which year did people first walk on the Moon?", ("1969",))


def taken(listener, expectation, *parts, voice="slt"):
    """Each verdict or phrase that reaches the host. An answer that it would check has a question mark."""
    heard = intents(listener, expectation, track(*parts, 1, voice=voice))
    return [
        each.judgement.verdict.value + "?" * (each.asks == "commit") if each.judgement else each.text
        for each in heard
    ]


@pytest.mark.parametrize("voice", VOICES)
@pytest.mark.parametrize(
    ("said", "verdict"),
    [("Mars", "right"), ("Um, I think it's Mars", "right"), ("Jupiter", "wrong"), ("Neptune", "wrong")],
)
def test_answers(listener, said, verdict, voice):
    assert taken(listener, at(PLANET), 0.3, said, voice=voice) == [verdict]


def test_a_miss_is_read_back(listener):
    assert speak_to(listener, PLANET, "Is it Neptune?", "rms").heard == "neptune"


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("Iceland", "Ireland"),
        ("Hypertension", "hypotension"),
        ("North Korea", "South Korea"),
        ("Virginia", "West Virginia"),
        ("1918", "nineteen eighty"),
        ("Mars", "not Mars"),
        ("Mars", "Mars or Venus"),
    ],
)
@pytest.mark.parametrize("voice", ["slt", "rms"])
def test_a_near_miss_is_not_accepted(listener, answer, said, voice):
    heard = taken(listener, at(Card("What is it?", (answer,))), 0.3, said, voice=voice)
    assert "right" not in heard and ("right?" not in heard or " or " in said)  # of two, it may check one


@pytest.mark.parametrize("name", ["Zanzibarbarian", "Bumblesnort", "Snufflepuff"])
def test_a_name_that_the_model_lacks(listener, name):
    card = Card("What do we call him?", (name,))
    assert not listener.knows(name.lower())
    assert taken(listener, at(card), 0.3, name, voice="rms") == ["right"]
    assert taken(listener, at(card), 0.3, "Montgomery", voice="rms") == ["wrong"]


@pytest.mark.parametrize("word", ["sherpas", "couscous", "ouzo"])
def test_a_word_that_the_model_mispronounces(listener, word):
    assert taken(listener, at(Card("What is it?", (word,))), 0.3, word, voice="rms") == ["right"]


def test_words_that_run_together_like_the_answer_are_asked_for_again(listener):
    card = Card("Which mountain is Africa's highest?", ("Kilimanjaro",))
    assert taken(listener, at(card), 0.3, "kill a man tomorrow", voice="rms") == ["unsure"]


@pytest.mark.parametrize(
    "parts",
    [
        ("nineteen", 0.4, "sixty nine"),
        ("nineteen sixty", 0.4, "nine"),
        ("It's, um", 0.4, "nineteen sixty nine"),
        ("Ooh, I know this", 1.5, "nineteen sixty nine"),
    ],
)
def test_it_waits_for_the_rest(listener, parts):
    assert taken(listener, at(MOON_YEAR), 0.3, *parts, voice="rms") == ["right"]


def test_a_complete_answer_is_taken_after_a_short_pause(listener):
    listener.open(at(PLANET))
    assert listener.feed(track(0.3, "Mars", 0.4, voice="rms")).is_right


@pytest.mark.parametrize("voice", VOICES)
def test_a_word_after_a_long_quiet(listener, voice):
    assert taken(listener, at(PLANET), acoustics.hiss(8), "Mars", voice=voice) == ["right"]


def test_a_word_in_the_very_first_block(listener):
    assert taken(listener, at(PLANET), "Mars", voice="rms") == ["right"]


@pytest.mark.parametrize(
    "sound",
    [2, acoustics.hiss(2, 0.05), "Um", "Hang on", "Can you pass me the crisps while I think about it"],
)
def test_what_is_no_answer_costs_nothing(listener, sound):
    assert taken(listener, at(PLANET), 0.3, sound, voice="rms") == []


def test_commands_do_not_swallow_answers(listener):
    song = Card("Which Beatles song needs somebody?", ("Help",))
    assert taken(listener, at(PLANET), 0.3, "help", voice="rms") == ["help"]
    assert taken(listener, at(song), 0.3, "help", voice="rms") == ["right"]
    assert taken(listener, at(song), 0.3, "host, help", voice="rms") == ["host help"]


@pytest.mark.parametrize(
    ("parts", "verdicts"),
    [
        (("Maybe it's Mars", 1, "Mars"), ["right?"]),
        (("Final answer", 1, "Mars"), ["right"]),
        (("I think it's Mars", 1, "final answer, Venus"), ["wrong"]),
        (("Our answer is Mars",), ["right"]),
        (("Mars", 0.6, "final answer"), ["right"]),
    ],
)
def test_a_team_is_checked_unless_it_says_final_answer(listener, parts, verdicts):
    assert taken(listener, acoustics.AT_TEAM_QUESTION, 0.3, *parts, voice="rms") == verdicts


def test_moves_and_commands_are_understood_or_asked_for_again(listener):
    heard = {
        phrase: taken(listener, acoustics.AT_MOVE, 0.3, phrase, voice=voice)
        for phrase, voice in zip((*acoustics.MOVES, *COMMANDS), cycle(VOICES))
    }
    missed = {phrase: texts for phrase, texts in heard.items() if texts != [phrase]}
    mistaken = {phrase: texts for phrase, texts in missed.items() if any(texts)}
    assert not missed.keys() & set(acoustics.MOVES)
    assert len(missed) <= 0.05 * len(heard), missed
    assert len(mistaken) <= 1, mistaken


def test_one_word_commands_at_a_question_are_seldom_taken_for_answers(listener):
    acts = [
        [each.act.value for each in intents(listener, at(PLANET), track(0.3, word, 1, voice=voice))] == [word]
        for word in ("undo", "pause", "repeat", "pass")
        for voice in VOICES
    ]
    assert sum(acts) >= 13, acts


def test_a_whole_decoy_is_ruled_on_as_soon_as_the_answer_is(listener):
    waits = []
    listener.on_any_utterance = lambda draft, _: waits.append(draft.wait)
    card = Card("Which is the longest river?", ("Mississippi",), ("Nile",))
    verdicts = [taken(listener, at(card), 0.3, said, voice="rms") for said in ("Mississippi", "Nile")]
    listener.on_any_utterance = lambda *_: None
    assert (verdicts, waits) == ([["right"], ["wrong"]], [BRISK, BRISK])


def test_talk_reaches_the_host_only_where_it_makes_a_question_lapse(listener):
    talk = (0.3, "Did anybody feed the cat before we sat down")
    assert [len(taken(listener, each, *talk)) for each in (acoustics.AT_MOVE, acoustics.AT_CONFIRMATION)] == [
        0,
        1,
    ]


def test_names(listener):
    assert taken(listener, acoustics.AT_NAMES, 0.3, "I'm Sarah, and this is David", voice="rms") == [
        "sarah and david"
    ]


def test_only_the_wake_phrase_wakes_it(listener):
    talk = ("Let's play tennis", 1, "I like trivia", 1, "Good night", 1, "Let's play trivia")
    assert taken(listener, acoustics.ASLEEP, 0.3, *talk) == ["let's play trivia"]


def test_asleep_it_transcribes_only_what_is_short_enough_to_be_a_call(listener, monkeypatch):
    heard = []
    monkeypatch.setattr(listener, "on_any_utterance", lambda draft, _: heard.append(draft))
    talk = "We went down to the coast on Saturday and it rained the whole way there and the whole way back"
    assert taken(listener, acoustics.ASLEEP, 0.3, talk, 0.6, "Let's play trivia") == ["let's play trivia"]
    assert len(heard) == 1


def test_blocks_of_any_size(listener):
    audio = track(0.3, "Mars", 1, voice="rms")
    listener.open(at(PLANET))
    heard = [listener.feed(audio[start : start + 333]) for start in range(0, len(audio), 333)]
    assert [each.text for each in heard if each] == ["mars"]


def test_the_transcriber_is_renewed_between_utterances_and_loses_none(listener, monkeypatch):
    monkeypatch.setattr(decoders, "_LIFETIME", 1)
    talk = ("score", 1, "repeat", 1, "other options")
    assert taken(listener, acoustics.AT_MOVE, 0.3, *talk) == list(talk[::2])


def test_an_answer_with_nothing_to_listen_for_does_not_kill_vosk(listener):
    loud = np.sign(acoustics.hiss(0.5))
    assert "right" not in taken(listener, at(Card("Which sign?", ("☃",), ("",))), 0.3, "Jupiter", loud)


def test_a_model_that_is_cut_short(model_folder, tmp_path):
    broken = shutil.copytree(model_folder, tmp_path / "model")
    with (broken / "graph" / "HCLr.fst").open("r+b") as graph:
        graph.truncate(1000)
    with pytest.raises(UserError, match="does not hold a whole copy"):
        Listener(broken)
