"""The real program, PortAudio, pyttsx3 and Vosk, on a virtual sound card that hears its own speaker."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest

from scripts.harness.acoustics import RATE, say
from scripts.harness.program import Program, record, right_answer, wrong_answer
from scripts.harness.virtual_card import MIC, VirtualCard
from voice_tp.app.launch import Launch, play
from voice_tp.app.loop.inbox import Inbox
from voice_tp.app.voices import voices_for
from voice_tp.host.messages import Said
from voice_tp.host.state.plan import Plan
from voice_tp.host.state.seats import seats_for
from voice_tp.speech.audio.streams import Speaker
from voice_tp.storage.settings import Audio, Settings, VoiceName
from voice_tp.ui.display import Control

pytestmark = pytest.mark.real_time

PLAIN_VOICE = ("--voice", "pyttsx3")
QUICK = ("--players", "Ann,Bob", "--rules", "quick", "--seed", 1, *PLAIN_VOICE)


@pytest.fixture(autouse=True)
def brisk_host(home, model_folder, monkeypatch):
    monkeypatch.setenv("VOICE_TP_MODEL", str(model_folder))
    home.mkdir()
    (home / "settings.toml").write_text("[table]\nspeed = 150\nvolume = 100\n")


def reply(game, words, voice="slt"):
    game.say(words, voice)
    return game.next()


def test_a_whole_game_by_voice_with_the_speaker_fed_back(tmp_path, home, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    arguments = ("--rule", "wedges_needed=2", "--seed", 1, *PLAIN_VOICE)
    with (
        VirtualCard(echo_ms=60) as card,
        Program(tmp_path, *arguments, card=card) as game,
    ):
        assert game.next()["kind"] == "setup"
        setup = ["I'm Sarah", "David", "that's everyone", "nobody", "a quick game"]
        prompt = [reply(game, words, "rms" if words == "David" else "slt") for words in setup][-1]
        assert (prompt["kind"], prompt["player"]) == ("move", "Sarah")

        prompt = reply(game, prompt["options"][0])
        prompt = reply(game, wrong_answer(prompt))
        assert (prompt["player"], game.seen("wedge")) == ("David", [])
        prompt = reply(game, "I was right")
        assert [wedge["player"] for wedge in game.seen("wedge")] == ["Sarah"]

        game.say(prompt["options"][-1], "rms")
        game.next("say", containing="?")
        game.type("wrong")  # while the host is still reading
        prompt = game.next()
        spoken = len(setup) + 4
        while not game.seen("won"):
            if prompt["kind"] != "answer":
                words = prompt["options"][0]
            else:
                words = right_answer(prompt) if prompt["player"] == "Sarah" else "I don't know"
            prompt = reply(game, words, "slt" if prompt["player"] == "Sarah" else "rms")
            spoken += 1
            assert spoken < 30, game.output
        game.say("no")
        assert game.process.wait(30) == 0

        assert game.seen("won")[0]["player"] == "Sarah"
        verdicts = [(verdict["player"], verdict["verdict"]) for verdict in game.seen("verdict")]
        assert verdicts[:3] == [("Sarah", "wrong"), ("Sarah", "right"), ("David", "wrong")]
        sources = [heard["source"] for heard in game.seen("heard")]
        assert (sources.count("voice"), sources.count("keyboard")) == (spoken + 1, 1)  # so never its own echo
        assert {"chime", "fanfare", "victory"} <= {sound["name"] for sound in game.seen("sound")}
        *_, last = (line for line in game.output.splitlines() if "the machine was too busy" not in line)
        assert last == "Goodbye!"  # no library has the last word
    assert {file.suffix for file in home.iterdir()} <= {".json", ".sqlite3", ".toml", ""}  # no recording
    assert [file for file in scratch.rglob("*") if file.is_file()] == []


def test_a_party_game_by_voice(tmp_path):
    party = ("--players", "Ann,Bob", "--rules", "party", "--rule", "wedges_needed=1", "--steer", "--seed", 1)
    party += ("--rule", "wedge_anywhere", "--rule", "everybody_plays=off")
    with VirtualCard(echo_ms=60) as card, Program(tmp_path, *party, *PLAIN_VOICE, card=card) as game:
        question = game.next()
        reply(game, "give me a hint")
        assert "hints left" in game.output
        steal = reply(game, "I don't know")
        assert (steal["player"], steal["question"]) == ("Bob", question["question"])
        prompt = reply(game, right_answer(steal), "rms")
        assert [wedge["player"] for wedge in game.seen("wedge")] == ["Bob"]
        answer = right_answer(reply(game, prompt["options"][0]))
        if (prompt := reply(game, answer, "rms")).get("asks") == "which":
            reply(
                game, "The first one" if prompt["options"][1] in answer.lower() else "The second one", "rms"
            )
        assert [each["player"] for each in game.seen("won")] == ["Bob"], game.output


def test_play_needs_no_network(tmp_path):
    offline = ("unshare", "--net", "--map-root-user")
    if subprocess.run([*offline, "true"], capture_output=True, check=False).returncode:
        pytest.skip("this system does not let a test take the network away")
    with VirtualCard() as card, Program(tmp_path, *QUICK, card=card, wrapper=offline) as game:
        game.say(right_answer(reply(game, game.next()["options"][0])))
        assert game.next("verdict")["verdict"] == "right"
        assert os.readlink(f"/proc/{game.process.pid}/ns/net") != os.readlink("/proc/self/ns/net")  # noqa: PTH115


def test_a_late_echo_of_the_options_is_not_a_choice(tmp_path):
    with VirtualCard(echo_ms=600) as card, Program(tmp_path, *QUICK, card=card) as game:
        prompt = game.next()
        time.sleep(2.5)
        assert (game.seen("heard"), len(game.seen("prompt"))) == ([], 1)
        assert reply(game, prompt["options"][0])["kind"] == "answer"


def test_a_word_straight_after_the_chime_is_not_lost(tmp_path):
    import soundfile

    from voice_tp.speech.audio.clip import Clip

    wav = record("score", tmp_path / "score.wav")
    clipped = Clip.from_file(wav.read_bytes()).tidied()
    soundfile.write(wav, clipped.samples, clipped.rate)
    with VirtualCard(echo_ms=60) as card, Program(tmp_path, *QUICK, card=card) as game:
        game.next()
        card.talk(wav)
        assert game.next("heard")["text"] == "score"


def test_play_waits_for_a_sound_card_that_goes_and_comes_back(tmp_path):
    with VirtualCard() as card, Program(tmp_path, *QUICK, card=card) as game:
        move = game.next()
        card.unplug()
        game.next("say", containing="I've lost the microphone and the speaker")
        assert game.next()["options"] == ["resume"]
        game.type(move["options"][0])
        question = game.next()
        assert question["kind"] == "answer"
        card.plug_in()
        game.next("say", containing="I've found the microphone and the speaker")
        assert game.next()["question"] == question["question"]

        card.freeze()
        game.next("say", containing="I've lost")
        card.thaw()
        game.next("say", containing="I've found")
        assert game.next()["question"] == question["question"]

        card.pactl("unload-module", "module-remap-source")
        game.next("say", containing="I've lost the microphone.")
        card.pactl("load-module", *MIC.split())
        game.next("say", containing="I've found the microphone.")
        game.next()
        game.say(right_answer(question))
        assert game.next("verdict")["verdict"] == "right"


def test_a_card_missing_at_the_start_is_named_and_picked_up_later(tmp_path):
    with VirtualCard() as card:
        card.unplug()
        with Program(tmp_path, *QUICK, card=card) as game:
            move = game.next()
            assert "I have no microphone" in game.output
            assert "I have no speaker" in game.output
            card.plug_in()
            game.next("say", containing="I've found")
            game.next()
            assert reply(game, move["options"][0])["kind"] == "answer"
            card.freeze()
            assert game.finish() == 0  # even though closing the streams blocks


def test_a_voice_that_hangs_is_restarted_and_the_line_is_said(tmp_path):
    with VirtualCard() as card, Program(tmp_path, *QUICK, "--input", "keyboard", card=card) as game:
        game.next()

        def workers():
            tasks = Path(f"/proc/{game.process.pid}/task").iterdir()
            children = [child for task in tasks for child in (task / "children").read_text().split()]
            return [
                int(pid) for pid in children if b"voice_worker" in Path(f"/proc/{pid}/cmdline").read_bytes()
            ]

        (hung,) = workers()
        os.kill(hung, signal.SIGSTOP)
        game.type("score")
        game.next("say", containing="Nobody has a wedge yet")
        (restarted,) = workers()
        assert restarted != hung
        assert "no voice" not in game.output


class SteppedCard:
    """A sound card with an echo, whose time passes only in `step`, so that a busy machine drops no audio."""

    BLOCK = RATE // 25

    def __init__(self, monkeypatch):
        self._now, self._cancelled = 1.0, None
        self._in_the_air = np.zeros(round(0.06 * RATE))
        self._noise = np.random.default_rng(0)
        clock = SimpleNamespace(monotonic=lambda: self._now, sleep=lambda _: None)
        real_play = Speaker.play

        def watched_play(speaker, clip, gain, cancelled):
            self._cancelled = cancelled
            real_play(speaker, clip, gain, cancelled)

        monkeypatch.setattr(Speaker, "play", watched_play)
        monkeypatch.setattr(Speaker, "alive", True)
        monkeypatch.setattr("voice_tp.speech.audio.streams.time", clock)
        monkeypatch.setattr("voice_tp.speech.recognition.ears.time", clock)
        monkeypatch.setattr("voice_tp.speech.audio.devices.Devices", self._plug_in)
        monkeypatch.setattr("voice_tp.speech.audio.devices.require_portaudio", lambda: None)
        monkeypatch.setattr("voice_tp.app.audio.with_best_cards", lambda settings: settings)
        monkeypatch.setattr("voice_tp.app.loop.runner._TICK_SECONDS", 0.001)

    def _plug_in(self, streams, _report):
        self._microphone, self._speaker = streams
        return Mock(start=list)

    @property
    def host_is_talking(self):
        return self._speaker.in_use.locked()

    def step(self, player=0):
        """Passes one block through both streams. It yields to the game until the ears and mouth are ready."""
        microphone, speaker = self._microphone, self._speaker
        yield
        while not microphone._blocks.empty() or (
            self.host_is_talking and (not len(speaker._remaining) or self._cancelled.is_set())
        ):
            yield
        self._now += self.BLOCK / RATE
        speaker._callback(played := np.zeros((self.BLOCK, 1), "float32"), self.BLOCK, None, None)
        echo, self._in_the_air = np.split(np.append(self._in_the_air, played), [self.BLOCK])
        heard = 0.5 * echo + player + self._noise.normal(0, 1e-3, self.BLOCK)
        microphone._callback(heard.astype("float32")[:, np.newaxis], self.BLOCK, None, None)


def test_with_interrupting_on_a_player_stops_the_host(tmp_path, model_folder, monkeypatch):
    """The program runs in this process, and its heartbeat drives the sound card."""
    card, inbox, log = SteppedCard(monkeypatch), Inbox(), tmp_path / "events.jsonl"
    talk = 2 * say("Hang on a minute, who wants a cup of tea?", "rms")

    def seen(name, containing=""):
        events = map(json.loads, log.read_text().splitlines())
        return [each for each in events if each["event"] == name and containing in each.get("text", "")]

    def until(condition):
        for _ in range(60 * RATE // card.BLOCK):
            if condition():
                return
            yield from card.step()
        pytest.fail(f"a minute of sound went by:\n{log.read_text()}")

    def table():
        yield from until(lambda: seen("prompt"))
        lines = [line["text"] for line in seen("say")]
        assert len(set(lines)) == len(lines), "the host's own echo stopped it"
        inbox.post(Said("help"))
        yield from until(lambda: seen("say", "At any time"))
        for block in talk[: len(talk) - len(talk) % card.BLOCK].reshape(-1, card.BLOCK):
            yield from card.step(block)
        assert not card.host_is_talking, "the host talked on over the player"
        assert len(seen("prompt")) == 1
        yield from until(lambda: len(seen("prompt")) == 2)
        assert len(seen("say", "At any time")) == 2, "the host did not take up its line"
        inbox.post(Control.EXIT)

    settings = Settings(
        plan=Plan(seats=seats_for(["Ann", "Bob"]), preset="quick"),
        audio=Audio(voice=VoiceName.PYTTSX3, interrupt=True),
    )
    launch = Launch(
        settings=settings,
        seed=1,
        keyboard=False,
        plain=True,
        model=model_folder,
        events=log,
        voices=voices_for(settings.audio.voice, pytest.fail),
    )
    steps, deadline = table(), time.monotonic() + 300

    def heartbeat():
        assert time.monotonic() < deadline, "the ears or the mouth are stuck"
        next(steps, None)

    play(launch, inbox, heartbeat)
    assert steps.gi_frame is None, "the game ended early"
