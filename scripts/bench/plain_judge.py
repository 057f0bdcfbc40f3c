"""The benchmarks' baseline: Vosk's whole vocabulary, then a fuzzy match of 80.

Usage: plain_judge.py MODEL BATCH. It imports nothing of the game's, so that it pays for nothing of it.
"""

import json
import re
import sys
from pathlib import Path

import soundfile
import vosk
from num2words import num2words
from rapidfuzz import fuzz, utils


def plain_recognizer(model: Path) -> vosk.KaldiRecognizer:
    vosk.SetLogLevel(-1)
    return vosk.KaldiRecognizer(vosk.Model(str(model)), 16000)


def in_words(digits: re.Match[str]) -> str:
    return num2words(digits[0], to="year" if 1100 < int(digits[0]) < 2100 else "cardinal")


def main(model: Path, batch: Path) -> None:
    recognizer = plain_recognizer(model)
    for line in batch.read_text("utf-8").splitlines():
        case = json.loads(line)
        recognizer.AcceptWaveform(soundfile.read(case["audio"], dtype="int16")[0].tobytes())
        heard = json.loads(recognizer.FinalResult())["text"]
        answers = (re.sub(r"\d+", in_words, answer) for answer in case["answers"])
        match = max(fuzz.token_set_ratio(each, heard, processor=utils.default_process) for each in answers)
        verdict = "right" if match >= 80 else "wrong" if heard else "unsure"
        print(json.dumps({"verdict": verdict, "heard": heard}))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
