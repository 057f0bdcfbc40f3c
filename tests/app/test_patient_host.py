"""A table that talks as people do, on the virtual sound card. UPDATE_TRANSCRIPTS=1 rewrites its record."""

import os
from contextlib import suppress
from pathlib import Path

import pytest

from scripts.harness.program import Program
from scripts.harness.virtual_card import VirtualCard

pytestmark = pytest.mark.real_time

TRANSCRIPT = Path(__file__).with_name("patient_host.txt")
CARDS = {
    "Which country has Copenhagen as its capital?": ("Denmark", "Sweden", "Norway"),
    "Which is the largest planet?": ("Jupiter", "Saturn", "Neptune"),
    "Which animal has a trunk?": ("Elephant", "Giraffe", "Camel"),
    "Which fruit is long and yellow?": ("Banana", "Orange", "Cherry"),
    "Which month has Christmas Day?": ("December", "October", "January"),
    "Which country has the Great Pyramid?": ("Egypt", "Turkey", "Morocco"),
}
# Who speaks, in which voice, and what they say, given the right answer and a wrong one.
TURNS = [
    [
        ("Ann", "slt", "Oh, I should know this."),
        ("Ann", "slt", "It can't be {wrong}."),
        ("Ann", "slt", "Could it be {right}? I'm not sure."),
    ],
    [("Bob", "rms", "{wrong}. No, hang on, {right}.")],
    [
        ("Cy", "slt", "Is it {wrong}?"),
        ("Di", "rms", "No, I think it's {right}."),
        ("Cy", "slt", "Yes, {right}."),
    ],
]


def test_thinking_aloud_a_correction_and_a_team(tmp_path, home, model_folder, monkeypatch):
    monkeypatch.setenv("VOICE_TP_MODEL", str(model_folder))
    home.mkdir()
    (home / "settings.toml").write_text("[table]\nspeed = 150\nvolume = 100\n")
    rows = (f"Things,{question},{right},{'|'.join(decoys)}\n" for question, (right, *decoys) in CARDS.items())
    (deck := tmp_path / "deck.csv").write_text("category,question,answer,decoys\n" + "".join(rows))
    arguments = ("--players", "Ann,Bob,Team Owls", "--rules", "quick", "--rule", "longest_turn=1", "--steer")
    arguments += ("--deck", deck, "--only-decks", "--seed", 1, "--voice", "pyttsx3")
    lines, checks = [], []

    with VirtualCard(echo_ms=60) as card, Program(tmp_path, *arguments, card=card) as game:

        def note_the_host():
            said = [event["text"] for event in game.seen("say")]
            already = sum(line.startswith("Host: ") for line in lines)
            lines.extend(f"Host: {text}" for text in said[already:])

        def say(name, voice, words):
            note_the_host()
            lines.append(f"    {name}: {words}")
            game.say(words, voice)

        prompt = game.next()
        for turn in TURNS:
            right, wrong, _ = CARDS[prompt["question"]]
            for name, voice, words in turn:
                say(name, voice, words.format(right=right, wrong=wrong))
            prompt = game.next()
            checks.append(prompt.get("asks"))
            for _ in range(3):  # as a player would, since a synthetic "yes" is now and then misheard
                if prompt.get("asks"):
                    is_own = right.lower() in game.seen("say")[-1]["text"].lower()
                    say(name, voice, "Yes, it is." if is_own else f"{right}, final answer.")
                    with suppress(AssertionError):
                        prompt = game.next(patience=15)
        note_the_host()
        verdicts = [(each["player"], each["verdict"]) for each in game.seen("verdict")]

    if os.environ.get("UPDATE_TRANSCRIPTS"):
        TRANSCRIPT.write_text("\n".join(lines) + "\n", encoding="utf-8")
    assert verdicts == [("Ann", "right"), ("Bob", "right"), ("Team Owls", "right")], lines
    assert (checks[0], checks[2]) == ("commit", "commit"), lines  # a correction may be checked too
