"""What the host does with who is speaking. `aloud` stands in for the voice model."""

from dataclasses import replace

import pytest

from scripts.harness.table import WEDGES_EVERYWHERE, Table, deck_of
from tests.host.round_cards import aloud, at_round, id_of, round_cards, wedges
from voice_tp.game.kinds import Round
from voice_tp.host.messages import ForgetVoice, Lapse, VoiceLesson
from voice_tp.host.state.seats import seats_for
from voice_tp.understanding.intent import Asks


def asked(players="Ann,Bob,Cy", preset="quick"):
    return Table(players, preset, switches=WEDGES_EVERYWHERE).to_question()


def lessons(table):
    """What the listener is left with: a name for each utterance."""
    names = {each.id: each.name for each in table.host.session.people}
    taught = {each.utterance: each.person for each in table.effects if isinstance(each, VoiceLesson)}
    return {utterance: names[person] for utterance, person in taught.items() if person}


@pytest.mark.parametrize(
    ("heckle", "own", "verdict"), [("venus", "mars", "right"), ("mars", "venus", "wrong")]
)
def test_another_player_s_answer_neither_costs_nor_wins_the_turn(heckle, own, verdict):
    table = asked()
    aloud(table, ("Bob", f"{heckle} final answer"), ("Ann", own))
    assert (table.verdicts, table.events("heard")[-1]["speaker"]) == ([verdict], "Ann")


def known(players="Ann,Bob,Cy", **options):
    """At Ann's question, after her spoken move has taught her voice."""
    table = Table(players, "quick", switches=WEDGES_EVERYWHERE, **options)
    aloud(table, ("", table.options[0]), first=9)
    return table.to_question()


@pytest.mark.parametrize("answer", ["mars", "venus"])
def test_if_nothing_follows_the_player_is_asked_by_name(answer):
    assert aloud(asked(), ("Bob", answer)) == f"Ann? {answer.title()}: is that your answer?"


@pytest.mark.parametrize("heckle", ["venus", "pass"])
def test_a_heckler_cannot_confirm_a_typed_heckle(heckle):
    table = asked().after(f"Bob: {heckle}", "Bob: yes")
    assert table.type("Bob: yes").startswith("That's for Ann to say.") and not table.verdicts
    assert table.after("Ann: yes").verdicts == ["wrong"]


def test_a_yes_that_sounds_like_another_s_stands_the_second_time():
    table = known()
    aloud(table, ("Bob", "mars"))
    assert aloud(table, ("Bob", "yes"), first=2) == "That's for Ann to say. Mars: is that your answer?"
    aloud(table, ("Bob", "yes"), first=3)
    assert (table.verdicts, lessons(table)) == (["right"], {9: "Ann"})


def test_a_grown_up_may_confirm_for_a_child_and_another_child_may_not():
    table = Table(seats=seats_for(["Ann", "Bob", "Cy"], children=["Ann", "Cy"])).to_question()
    assert not table.after("Bob: Mars", "Cy: yes").verdicts
    assert table.after("Bob: yes").verdicts == ["right"]


def test_a_player_s_own_yes_to_a_check_is_a_lesson():
    table = known()
    aloud(table, ("Bob", "mars"))
    aloud(table, ("Ann", "yes"), first=2)
    assert lessons(table) == {9: "Ann", 2: "Ann"}


def test_a_new_voice_that_is_taken_for_another_is_still_learned():
    table = asked()
    aloud(table, ("Bob", "mars"))
    assert (table.after("yes").verdicts, lessons(table)) == (["right"], {1: "Ann"})


def test_the_player_s_own_musing_comes_before_a_later_heckle():
    assert aloud(asked(), ("Ann", "hmm could it be mars i wonder"), ("Bob", "venus")).startswith("Mars:")


def test_a_voice_that_is_not_known_plays_as_it_always_did():
    table = asked()
    aloud(table, ("", "mars"))
    assert table.verdicts == ["right"] and "speaker" not in table.events("heard")[-1]


def test_only_the_thief_steals_and_only_the_player_passes():
    table = asked(preset="party")
    assert aloud(table, ("Cy", "pass")) == "Did you want to pass?"
    aloud(table, ("Ann", "venus"))
    aloud(table, ("Cy", "mars"))
    assert (wedges(table), table.prompt.asks, table.prompt.player) == ([0, 0, 0], Asks.COMMIT, "Bob")


def test_any_member_s_voice_will_do_for_a_team():
    table = asked("Ann,Bob,Cy,Di,Ed,Flo,Gus")
    own, rival = (seat.members[-1].name for seat in table.host.session.seats[:2])
    aloud(table, (rival, "final answer venus"), (own, "final answer mars"))
    assert table.verdicts == ["right"]


def test_moves_and_answers_that_stood_are_the_lessons():
    table = Table("Ann,Bob")
    aloud(table, ("", table.options[0]), first=1)
    aloud(table, ("", "venus"), first=2)
    assert lessons(table) == {1: "Ann", 2: "Ann"}
    table.type("undo")
    table.type("pass")
    aloud(table, ("", table.options[0]), first=3)
    aloud(table, ("Ann", "mars"), first=4)  # speaking for Bob
    table.type("yes")
    assert lessons(table) == {1: "Ann", 3: "Bob"}


@pytest.mark.parametrize(
    ("who", "words", "taught"),
    [("Ann", "that was bob", {1: "Bob"}), ("Bob", "that was me", {1: "Bob"}), ("Ann", "that wasn't me", {})],
)
def test_saying_who_it_was_puts_the_verdict_right_and_teaches(who, words, taught):
    table = asked()
    question = table.prompt.question
    aloud(table, ("", "venus"))
    aloud(table, (who, words), first=2)
    assert (table.prompt.player, table.host.session.position.results, lessons(table)) == ("Ann", (), taught)
    assert table.prompt.question not in ("", question)


def test_a_player_who_was_taken_for_another_is_heard_and_learned():
    table = asked()
    aloud(table, ("Bob", "mars"))
    aloud(table, ("", "that was ann"), first=2)
    assert (table.verdicts, lessons(table)) == (["right"], {1: "Ann"})


def test_a_bystander_s_denial_changes_nothing():
    table = asked().after("Ann: Mars")
    assert table.type("Bob: that wasn't me").startswith("I know. I counted it as Ann's.")
    assert wedges(table) == [1, 0, 0]


@pytest.mark.parametrize(
    "line", ["Cy: that was me not Bob", "that was Cy, not Bob", "it wasn't Bob, it was Cy"]
)
def test_the_one_who_is_denied_does_not_get_the_shout(line):
    table = at_round(Round.CLUES).after("Bob: giraffe", line)
    assert (table.prompt.kind.value, table.prompt.player) == ("category", "Cy")


@pytest.mark.parametrize("line", ["Bob: that was me", "Cy: that was Ann", "Cy: that wasn't me"])
def test_saying_who_spoke_does_not_spoil_a_finished_nearest_guess(line):
    table = at_round(Round.CLOSEST).after("Ann: 5", "Bob: 1600", "Cy: 7", line)
    assert (table.prompt.kind.value, table.prompt.player) == ("category", "Bob")


def test_a_go_that_was_another_s_is_struck_out_once_and_its_item_is_free_again():
    table = at_round(Round.LIST).after("Peru", "Chile")
    assert table.type("that was Cy").startswith("Then it doesn't count, and it's still Bob's go.")
    table.type("that was Cy", "Chile")
    assert (table.prompt.player, len(table.host.session.position.round.named)) == ("Cy", 2)


def test_a_parent_can_give_a_child_s_guess():
    table = at_round(Round.CLOSEST).after("Ann: 5", "Ann: Bob says 1600", "Cy: 7")
    assert (table.prompt.kind.value, table.prompt.player) == ("category", "Bob")


@pytest.mark.parametrize("words", ["I'm back", "I want to play again", "deal me back in"])
def test_someone_who_has_left_comes_back_by_saying_so(words):
    table = asked().after("Cy: I'm off to bed", f"Cy: {words}")
    assert [seat.name for seat in table.host.session.present] == ["Ann", "Bob", "Cy"]


def test_an_unknown_voice_that_is_back_is_asked_who_it_is():
    table = asked().after("Cy: I'm off to bed", "I'm back", "Cy")
    assert len(table.host.session.present) == 3


def test_someone_who_has_left_cannot_guess_for_another():
    table = at_round(Round.CLOSEST).after("Cy: I'm off to bed")
    assert table.type("Cy: 5") == "5: is that your guess?"


def test_a_winning_shout_that_is_disowned_goes_to_whoever_gave_it():
    table = at_round(Round.CLUES).after("Bob: giraffe")
    assert table.type("Bob: that wasn't me") == "Who was that?"
    assert table.after("Cy").prompt.player == "Cy"


def test_me_is_the_speaker():
    table = asked()
    assert aloud(table, ("Cy", "what's my score")).startswith("Cy has no wedges")
    aloud(table, ("Bob", "make mine easier"))
    assert [seat.easier for seat in table.host.session.seats] == [0, 1, 0]
    aloud(table, ("Cy", "i'm off to bed"))
    assert table.events("left") == [{"player": "Cy"}]


def test_a_typed_name_says_who_is_speaking():
    assert asked().after("ann: Mars").verdicts == ["right"]
    table = asked().after("Bob: Mars")
    assert (table.verdicts, table.prompt.asks, table.events("heard")[-1]["speaker"]) == (
        [],
        Asks.COMMIT,
        "Bob",
    )
    assert Table(deck=deck_of(("Rocky: the film",))).to_question().after("Rocky: the film").verdicts == [
        "right"
    ]


def test_a_missing_voice_is_asked_for_once_and_only_where_people_speak():
    assert at_round(Round.CLUES).prompt.clue == 1
    table = Table("Ann,Bob,Cy", "party", deck=replace(deck_of(), rounds=round_cards(Round.CLUES)))
    aloud(table, ("", table.options[0]))
    while not table.prompt.meets:
        table.type("wrong" if table.prompt.card else table.options[0])
    assert "Bob, so that I know your voice" in table.said
    assert "Cy, so that" in aloud(table, ("", "oh hello there it's only me"), first=2)
    table.send(Lapse(table.host.prompt_id))
    assert (table.prompt.clue, lessons(table)) == (1, {1: "Ann", 2: "Bob"})
    table.type(*["pass"] * 4)
    while not (table.prompt.clue or table.prompt.meets):
        table.type("wrong" if table.prompt.card else table.options[0])
    assert table.prompt.clue


def test_voices_last_through_a_rematch_and_go_with_sleep_or_forgetting():
    table = Table("Ann,Bob", switches={"wedges_needed": 1}, appliance=True).after("let's play trivia")
    table.won_by("Ann").after("yes").won_by("Ann")
    assert not any(isinstance(each, ForgetVoice) for each in table.effects)
    bob = id_of(table, "Bob")
    table.type("forget a player", "Bob", "yes delete the games", "no")
    assert [each.person for each in table.effects if isinstance(each, ForgetVoice)] == [bob, None]
