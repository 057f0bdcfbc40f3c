from dataclasses import replace
from datetime import datetime

import pytest

from scripts.harness.table import Table
from voice_tp import PRESETS, UserError
from voice_tp.host.messages import Leave, Script, Silence
from voice_tp.host.play.setup import begin_setup
from voice_tp.host.state.memory import Memory
from voice_tp.host.state.seats import Seat, seats_for
from voice_tp.understanding.acts import Act
from voice_tp.understanding.intent import Intent


def fresh(**options):
    return Table(players="", preset="", **options)


def names(table):
    return [seat.name for seat in table.host.view.seats]


def seated(table):
    """Without the ids that the host has given them."""
    return tuple(replace(seat, id="") for seat in table.host.session.seats)


def test_it_asks_who_is_playing_who_is_a_child_and_quick_or_full():
    table = fresh()
    table.speak("i'm maya", "tom and grandma", "that's everyone", "maya", "nobody", "full")
    assert seated(table) == (Seat("Maya", child=True), Seat("Tom"), Seat("Grandma"))
    assert table.game.rules == PRESETS["classic"]


def test_the_first_option_always_leads_on_to_a_game():
    table = fresh()
    table.type("Ann", "Bob")
    assert table.to_question().game.rules == PRESETS["party"]


def test_several_children_can_be_named_at_once():
    table = fresh()
    table.type("Ann, Bob, Cy", "done", "Cy and Ann", "no", "graded")
    assert [seat.child for seat in table.host.session.seats] == [True, False, True]
    assert table.game.rules == PRESETS["graded"]


def test_a_name_missed_twice_becomes_an_animal():
    table = fresh()
    assert "missed that name" in table.mumble()
    assert "Hello, Otter" in table.mumble()
    table.mumble(), table.mumble()
    assert names(table) == ["Otter", "Panda"]


def test_a_misheard_name_can_be_taken_back():
    table = fresh()
    assert "taken back Mia" in table.speak("tom", "mia", "undo")
    assert names(table) == ["Tom"]


@pytest.mark.parametrize("said", [("ann", "that's everyone"), ("just me", "ann")])
def test_one_player_plays_alone(said):
    table = fresh()
    assert "children's questions?" in table.speak(*said)
    assert seated(table.after("yes", "quick")) == (Seat("Ann", child=True),)


def test_seven_people_are_made_into_teams_but_a_seventh_team_must_share():
    assert "we'll play in teams" in fresh().type("Ann, Bob, Cy, Di, Ed, Flo, Gus", "done", "nobody", "party")
    assert "Gus must share" in fresh().type("teams", "Ann, Bob, Cy, Di, Ed, Flo, Gus")


def test_someone_who_is_only_me_is_asked_their_name():
    table = fresh()
    assert table.type("Tom and me").endswith("And what's your name?")
    assert names(table.after("Jo")) == ["Tom", "Jo"]


@pytest.mark.parametrize("words", ["Maya's eight", "Maya is a child"])
def test_a_child_may_be_mentioned_among_the_names(words):
    maya = Seat("Maya", child=True, age=8 if "eight" in words else 0)
    assert fresh().after("Tom and Maya", words).host.view.seats == (Seat("Tom"), maya)


def test_it_says_how_long_each_game_takes():
    assert "minutes" in fresh().type("Ann, Bob", "done", "nobody")


def test_an_alike_name_is_refused_and_the_rest_are_kept():
    table = fresh()
    assert "John sounds just like Jon" in table.type("Jon, John, Kim")
    assert names(table) == ["Jon", "Kim"]


@pytest.mark.parametrize(
    "pair", [("Ann", "ann"), ("Ann", "Anne"), ("Zoë", "Zoe"), ("Ann", "!?"), ("Ann", "x" * 25)]
)
def test_unusable_names(pair):
    with pytest.raises(UserError):
        seats_for(pair)


@pytest.mark.parametrize("pair", [("Ann", "Dan"), ("P1", "P2"), ("李", "王"), ("Tim", "Tom")])
def test_distinct_names(pair):
    assert tuple(seat.name for seat in seats_for(pair)) == pair


def test_a_name_cannot_carry_escape_codes():
    assert "\x1b" not in seats_for(["A\x1b[31m", "B"])[0].name


def test_teams_are_asked_for_or_known_by_their_names():
    table = fresh()
    table.speak("teams", "the owls", "the foxes", "that's everyone", "nobody", "quick")
    assert all(seat.team for seat in table.host.session.seats)
    assert [seat.team for seat in seats_for(["Team Red", "Ann & Bob", "Steam"])] == [True, True, False]


def test_it_offers_the_same_players_and_spares_them_the_lessons():
    first = Table().to_question()
    assert "Answer after the chime" in first.said
    table = fresh(memory=first.host.memory)
    assert "Same players as last time: Ann and Bob?" in table.said
    table.speak("yes", "quick")
    assert "chime" not in table.to_question().said
    assert "chime" in Table("Ann,Cy", memory=first.host.memory).to_question().said


def test_it_offers_an_unfinished_game_and_returns_to_its_question():
    first = Table().to_question()
    table = fresh(saved=first.host.session, memory=first.host.memory, seed=9)
    assert table.options == ["carry on", "new game"]
    assert "Nobody has a wedge yet" in table.speak("carry on")
    assert table.prompt == first.prompt


def test_game_commands_wait_for_a_game():
    table = fresh()
    assert "hasn't started" in table.speak("score")
    assert table.prompt.expectation.names


def test_an_appliance_sleeps_between_games():
    table = fresh(appliance=True)
    assert table.options == ["let's play trivia"]
    table.speak("let's play trivia")
    table.send(Silence(table.host.prompt_id))
    assert table.options == ["let's play trivia"]
    table.speak("let's play trivia", "ann and bob", "that's everyone", "nobody", "quick", "quit", "yes")
    assert table.options == ["let's play trivia"]
    table.speak("shut down", "no", "let's play trivia")
    assert table.options[0] == "carry on"
    assert not any(isinstance(effect, Leave) for effect in table.effects)
    table.speak("shut down", "yes shut down")
    assert table.script[-1] == Leave(power_off=True)


def test_a_whole_table_can_be_typed_in_one_line():
    table = fresh()
    table.type("Ann, Bob AND Cy, that's everyone", "Ann, Cy", "n", "short")
    assert seated(table) == (Seat("Ann", child=True), Seat("Bob"), Seat("Cy", child=True))


@pytest.mark.parametrize("words", ["me", "host, banana"])
def test_words_that_are_no_name(words):
    table = fresh()
    table.type(words)
    assert names(table) == []


def test_yes_there_is_a_child_only_asks_who():
    assert fresh().speak("ann and bob", "done", "yes") == "Say the child's name, or nobody."


def test_last_times_players_can_come_back_as_teams():
    setup = begin_setup(
        (), Memory(last_seats=seats_for(["Owls", "Foxes"])), "quick", datetime(2030, 1, 6), teams=True
    )
    assert [seat.team for seat in setup.after(Intent(Act.YES), Script()).seats] == [True, True]


def test_how_a_name_is_said_can_be_taught_before_the_game():
    table = fresh()
    table.type("Maya and Niamh", "Niamh is pronounced neev", "that's everyone", "nobody", "quick")
    assert [each.profile.said_as for each in table.host.session.people] == ["", "neev"]
