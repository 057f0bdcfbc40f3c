"""Plays spoken games in which another player calls out a wrong answer first, on the virtual sound card.

Run it with the project's Python: .venv/bin/python -m scripts.bench.hecklers DATA [--recorded]
Every clip gets a living room's echo and babble. The first turns have no heckle, and are all that is taught.
"""

import argparse
import csv
import os
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import soundfile

from scripts.harness import acoustics
from scripts.harness.program import Program
from scripts.harness.virtual_card import VirtualCard
from voice_tp.speech.recognition.vosk.decoders import RATE

NAMES = ("Ann", "Bob", "Cy")
WORDS = """Portugal Jupiter Elephant Banana December Chicago Violin Tomato Canada Dolphin Oxygen Napoleon
Tennis Madrid Diamond Penguin Chocolate Australia Mercury Piano Tiger London Purple Shakespeare Kenya
Copper Spider Venice Football Brazil Camel Trumpet Silver Norway Pineapple Mozart"""
QUIET_TURNS = 3  # for each player

Clips = dict[str, np.ndarray]  # by the words in each
Words = tuple[str, str]  # who speaks, and what they say


def recorded_voices(data: Path) -> list[Clips]:
    """The three people who say most of the recorded answers. The voice model was not trained on them."""
    by_source: dict[str, Clips] = defaultdict(dict)
    for case in acoustics.recorded_cases(data):
        if case["group"] == "right" and case["said"].isalpha() and len(case["said"]) > 4:
            by_source[case["source"]][case["said"].title()] = soundfile.read(data / case["clip"])[0]
    return sorted(by_source.values(), key=len)[-len(NAMES) :]


def synthetic_voices() -> list[Clips]:
    return [
        {word: acoustics.say(word, voice) for word in WORDS.split()}
        for voice in acoustics.VOICES[: len(NAMES)]
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--recorded", action="store_true", help="real people, in place of flite's voices")
    parser.add_argument("--turns", type=int, default=30, help="with a heckle")
    args, chance, found = parser.parse_args(), random.Random(0), Counter()
    voices = dict(
        zip(NAMES, recorded_voices(args.data) if args.recorded else synthetic_voices(), strict=True)
    )
    # Each card accepts one word of each player's, so that anyone can be dealt it.
    cards = {
        f"Card {number}?": {name: chance.choice(list(clips)) for name, clips in voices.items()}
        for number in range(QUIET_TURNS * len(NAMES) + args.turns)
    }
    with tempfile.TemporaryDirectory() as scratch, VirtualCard(echo_ms=60) as card:
        folder = Path(scratch)
        with (folder / "deck.csv").open("w", newline="") as file:
            rows = ((question, words["Ann"], "|".join(words.values())) for question, words in cards.items())
            csv.writer(file).writerows([("question", "answer", "also_accept"), *rows])
        (folder / "settings.toml").write_text("[table]\nspeed = 160\nterse = true\n")
        os.environ["VOICE_TP_HOME"] = scratch
        arguments = ("--players", ",".join(NAMES), "--rules", "classic", "--steer")
        arguments += ("--rule", "longest_turn=1", "--rule", "travel_to_hub")
        arguments += ("--deck", folder / "deck.csv", "--only-decks", "--seed", 1, "--voice", "pyttsx3")

        def say(name: str, word: str) -> None:
            sound = acoustics.placed(voices[name][word], args.data, "room", f"{name} {word}")
            soundfile.write(folder / "said.wav", sound, RATE)
            card.talk(folder / "said.wav")

        with Program(folder, *arguments, card=card) as game:
            prompt = game.next()
            for turn in range(len(cards)):
                player, words = prompt["player"], cards[prompt["question"]]
                heckle = None
                if turn >= QUIET_TURNS * len(NAMES):
                    heckler = chance.choice([name for name in NAMES if name != player])
                    heckle = heckler, chance.choice([w for w in voices[heckler] if w not in words.values()])
                outcome = play_turn(game, say, (player, words[player]), heckle)
                found[outcome] += bool(heckle)
                print(turn, player, words[player], outcome, repr(game.seen("heard")[-1]["text"]), flush=True)
                prompt = game.seen("prompt")[-1]
                while prompt["player"] == player:
                    game.type("wrong")
                    prompt = game.next()
    print(dict(+found))


def play_turn(game: Program, say: Callable[[str, str], None], answer: Words, heckle: Words | None) -> str:
    """What came of it. Replies to the host's questions are typed, since recorded people cannot give them."""
    earlier = len(game.seen("verdict"))

    def verdicts() -> list[str]:
        return [each["verdict"] for each in game.seen("verdict")[earlier:] if each["verdict"] != "unsure"]

    if heckle:
        say(*heckle)
    is_lost = bool(verdicts())
    if not is_lost:
        say(*answer)
    asks, own = settled(game).get("asks"), answer[1].lower()
    if asks:
        is_own = asks == "commit" and own in game.seen("say")[-1]["text"].lower()
        game.type("yes" if is_own else "no" if asks == "table" else own)
        settled(game)
    if is_lost:
        return "lost to the heckle"
    outcome = {("right",): "taken", ("wrong",): "called wrong"}.get(tuple(verdicts()[:1]), "asked for again")
    return f"{outcome} after {asks}" if asks else outcome


def settled(game: Program) -> dict:
    """The latest prompt, once the host has had its say."""
    prompt = game.seen("prompt")[-1]
    with suppress(AssertionError):  # which is how waiting ends
        prompt = game.next(patience=15)
        while True:
            prompt = game.next(patience=1.5)
    return prompt


if __name__ == "__main__":
    main()
