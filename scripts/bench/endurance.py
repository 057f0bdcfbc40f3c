"""Kills the game at random moments, and plays it for thousands of questions. See docs/performance.md.

Run it with the project's Python, on Linux: .venv/bin/python -m scripts.bench.endurance
"""

import argparse
import os
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np

from scripts.bench import processes
from scripts.harness.acoustics import VOICES, track
from scripts.harness.program import TYPED, Program, right_answer, run, wrong_answer
from scripts.harness.table import Table
from voice_tp.deck.loading import builtin_deck
from voice_tp.english.saying.aloud import spoken_answer
from voice_tp.host.state.preferences import Preferences
from voice_tp.host.state.session import Session
from voice_tp.models import catalogue, folders
from voice_tp.storage.store import Store

NAMES = ("Ann", "Bob", "Cleo")
PLAYERS = ("--players", ",".join(NAMES), "--rules", "party", "--seed", 1)
LEEWAY = (30, 2, 2)  # megabytes, threads and files


def reply_in_round(prompt: dict, chance: random.Random) -> str:
    """The events do not say which card the clues are from, so a shout is for any of them."""
    if prompt["round"] == "closest":
        return str(chance.randrange(20, 100))
    giving_up = "next clue" if "clue" in prompt else "I don't know"
    cards = [card for card in builtin_deck().rounds if card.text == prompt["question"]]
    return spoken_answer(chance.choice(chance.choice(cards).items)[0]) if chance.random() < 0.6 else giving_up


def reply_to(prompt: dict, chance: random.Random) -> str:
    if "round" in prompt and "asks" not in prompt:
        return reply_in_round(prompt, chance)
    if prompt["kind"] == "answer" and not prompt["options"]:
        if chance.random() < 0.1:
            return "give me a hint"
        return right_answer(prompt) if chance.random() < 0.6 else wrong_answer(prompt)
    return "yes" if {"yes", "all in"} & {*prompt["options"]} else chance.choice(prompt["options"])


def saved_state(warnings: list[str]) -> Store:
    with closing(Store(Preferences(), warnings.append, resume=True)) as store:
        return store


def timeless(session: Session) -> Session:
    """The host in memory has no clock."""
    return replace(session, seconds_played=0)


def kills(folder: Path, times: int) -> bool:
    """A second host, in memory, takes the same lines, and says what the save must hold."""
    chance, outcomes, warnings, steps = random.Random(1), Counter(), [], 0
    for number in range(times):
        if number == 0 or saved_state(warnings).session.finished:
            run("play", *PLAYERS, *TYPED)
        store = saved_state(warnings)
        twin = Table(deck=builtin_deck(), saved=store.session, memory=store.memory, resume=True)
        with Program(folder, "--resume", *TYPED) as game:
            prompt, finished = game.next(), twin.host.session
            killer, pace = None, 0.0
            with suppress(AssertionError, BrokenPipeError):  # how Program reports that the game has gone
                for countdown in count(chance.randint(1, 6), -1):
                    if finished.finished:
                        break
                    twin.type(line := reply_to(prompt, chance))
                    if countdown == 0:  # at the machine's own pace, so that a slow one is killed mid-step too
                        killer = threading.Timer(chance.uniform(0, 1.5 * pace), game.process.kill)
                        killer.start()
                    began = time.monotonic()
                    game.type(line)
                    prompt, finished = game.next(), twin.host.session
                    pace, steps = time.monotonic() - began, steps + 1
            killer.join() if killer else game.process.kill()
            game.process.wait()
            with suppress(BrokenPipeError):
                game.process.stdin.close()
        saved = timeless(saved_state(warnings).session)
        fates = {"last finished step": finished, "step in hand": twin.host.session}
        outcomes[next((fate for fate, session in fates.items() if timeless(session) == saved), "lost")] += 1
    print(f"{times} kills over {steps} steps. The save held: {dict(outcomes)}. Warnings: {warnings}")
    return not (outcomes["lost"] or warnings)


def questions(folder: Path, total: int) -> bool:
    """Passes if every sentence is spoken, and the second half of the run needs little more than the first."""
    if missing := [model.name for model in catalogue.OPTIONAL if not folders.find(model)]:
        sys.exit(f"This needs every model, and lacks {', '.join(missing)}. Run scripts/test first.")
    os.mkfifo(microphone := folder / "microphone")
    wrapper = (sys.executable, Path(__file__).with_name("hurried_game.py"))
    env = os.environ | {"MICROPHONE": str(microphone)}
    chance, began, unanswered, judged = random.Random(1), time.monotonic(), 0, 0
    with Program(folder, *PLAYERS, "--steer", "--voice", "piper", wrapper=wrapper, env=env) as game:
        pid, usage = game.process.pid, []
        game.next()
        print("questions  memory, MB  threads  open files")
        while True:
            prompt = game.seen("prompt")[-1]  # the one before may have lapsed
            words, voice = (
                reply_to(prompt, chance),
                VOICES[NAMES.index(prompt["player"] or chance.choice(NAMES))],
            )
            if game.seen("say")[-1]["text"] == "Stop playing? I'll save the game.":  # a mishearing
                words = "no"
            microphone.write_bytes(track(0.3, words, 0.9, voice=voice))
            try:
                game.next("heard", patience=4)
            except AssertionError:  # taken for talk, so the player tries again
                assert game.process.poll() is None, game.output
                unanswered += 1
                continue
            game.next()
            before, judged = (
                judged,
                sum(each["verdict"] in ("right", "wrong") for each in game.seen("verdict")),
            )
            if 10 * judged // total > 10 * before // total:
                memory, threads = processes.status(pid, "VmRSS") // 1024, processes.status(pid, "Threads")
                usage.append((memory, threads, files := processes.open_files(pid)))
                print(f"{judged:9}{memory:12}{threads:9}{files:12}", flush=True)
            if judged >= total:
                break
        print(f"peak memory {processes.status(pid, 'VmHWM') // 1024} MB; {len(game.seen('won'))} games won")
        print(f"{unanswered} replies got no response; {(time.monotonic() - began) / 60:.0f} minutes")
        game.finish()
        print(summary := game.output.splitlines()[-1])
    spoken, due = summary.split()[-3::2]
    early, late = np.max(usage[: len(usage) // 2 or 1], axis=0), np.median(usage[-3:], axis=0)
    is_flat = bool(all(late <= early + LEEWAY))
    print("Flat." if is_flat else "It grows.")
    return spoken == due and is_flat


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kills", type=int, default=200, metavar="N")
    parser.add_argument("--questions", type=int, default=2000, metavar="N")
    args, passed = parser.parse_args(), True
    for part, size in ((kills, args.kills), (questions, args.questions)):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["VOICE_TP_HOME"] = folder
            passed &= not size or part(Path(folder), size)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
