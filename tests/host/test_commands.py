from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.strategies import any_switches
from tests.support.table import Table
from voice_tp.host.messages import DeviceNews, Leave, Said, Silence, Source, TimeUp
from voice_tp.host.phrases import TYPED_COMMANDS
from voice_tp.host.preferences import Dice
from voice_tp.host.prompt import Kind


def test_repeat_says_the_question_again():
    table = Table().to_question()
    assert table.speak("repeat") == table.prompt.question


def test_speed_and_volume_move_in_steps_up_to_a_limit():
    table = Table()
    table.speak("slower", "quieter")
    assert (table.host.preferences.speed, table.host.preferences.volume) == (90, 65)
    assert table.speak(*["louder"] * 4).startswith("I can't go any louder.")


def test_nothing_counts_during_a_pause():
    table = Table().to_question()
    question = table.prompt
    table.type("pause", "Venus")
    assert table.verdicts == []
    assert table.speak("resume").endswith(question.question)
    assert table.prompt == question


def test_quit_is_confirmed():
    table = Table()
    table.speak("quit")
    assert table.options == ["no", "yes"]
    table.speak("no")
    assert table.prompt.kind is Kind.MOVE
    table.speak("quit", "yes")
    assert table.script[-1] == Leave()


def test_an_input_for_an_earlier_prompt_is_dropped():
    table = Table()
    tap = Said(table.options[0], Source.WEB, table.host.prompt_id)
    assert table.host.handle(tap) is not None
    before = table.host.session
    assert table.host.handle(tap) is None
    assert table.host.session == before


def test_a_lost_device_pauses_and_its_return_resumes():
    table = Table().to_question()
    question = table.prompt
    table.send(DeviceNews("Lost.", all_well=False))
    assert table.options == ["resume"]
    table.send(DeviceNews("Found.", all_well=True))
    assert table.prompt == question


def test_looking_ahead_foresees_the_reply_and_changes_nothing():
    table = Table().to_question()
    before = dict(vars(table.host))
    foreseen = " ".join(line.text for line in table.host.likely_lines())
    assert vars(table.host) == before
    assert table.speak("mars") in foreseen


def test_play_again_starts_another_game():
    table = Table()
    table.speak("wrap it up")
    table.to_question().type("Mars")
    table.to_question().type("Venus")
    assert table.events("won") == [{"player": "Ann"}]
    table.speak("yes")
    assert not table.host.session.finished


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    any_switches, st.sampled_from(Dice), st.booleans(), st.randoms(use_true_random=True), st.text(max_size=9)
)
def test_no_run_of_inputs_breaks_the_host(switches, dice, appliance, chance, nonsense):
    table = Table(chance.choice(["", "Ann,Team Bob"]), "", switches=switches, dice=dice, appliance=appliance)
    for _ in range(150):
        prompt, prompt_id, session = table.prompt, table.host.prompt_id, table.host.session
        words = chance.choice(
            [[*TYPED_COMMANDS], ["Mars", "Venus", "", nonsense], *[table.options or ["Mars"]] * 2]
        )
        inputs = [Said(chance.choice(words), chance.choice([*Source]), early=chance.random() < 0.2)] * 20
        inputs += [DeviceNews("News.", chance.random() < 0.5), *([] if prompt.idle else [Silence(prompt_id)])]
        inputs += [TimeUp(prompt_id)] if prompt.seconds else []
        if prompt.card and chance.random() < 0.2:
            table.mumble()
        else:
            table.send(chance.choice(inputs))
        if any(isinstance(effect, Leave) for effect in table.script):
            assert all(line.text for line in table.host.likely_lines())
            break
        assert table.host.prompt_id > prompt_id
        assert table.options or table.prompt.card or table.prompt.names
        assert table.host.session or not session
        assert table.host.view.kind is table.prompt.kind
