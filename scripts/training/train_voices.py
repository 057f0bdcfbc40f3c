"""Rebuilds the model that tells voices apart, and prints its figures. See docs/voices.md.

Run it with the project's Python: .venv/bin/python -m scripts.training.train_voices HEARING CACHE
HEARING holds speakers/ and noise/. The model is fitted once without each fold of the speakers, which shows
how sure it may be of voices that it never met, and then once on everybody. The folder CACHE keeps the clips
and the networks: empty it after changing how either is made.
"""

import argparse
import json
import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import soundfile as sf
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from scripts.training.fitting import _adam, _batches, _dropped
from voice_tp.speech.recognition.speakers import voiceprint
from voice_tp.speech.recognition.speakers.voiceprint import BANDS, RATE, Voiceprint, voice_frames
from voice_tp.speech.recognition.speakers.voices import STRANGER, STRANGERS, Voices
from voice_tp.understanding.learned.scorer import softmax

SHIPPED = Path(voiceprint.__file__).with_name("voices.npz")
FOLDS = 4
SPEEDS = (1.0, 0.86, 0.93, 1.07, 1.15)  # each makes a new person, with another pitch and length of throat
TAKES = 3  # of each clip at each speed
AXES = 96
TABLES = {
    "family": ("jimbozhang/speechocean762", ("man", "woman", "child", "child")),
    "one microphone": ("cmusphinx/an4", ("man", "man", "woman", "woman")),
}
TRIES = 3  # clips of each player, and of a stranger
ALLOWED = np.array([12, 2.5, 35])  # percent: not named, misnamed, and a stranger's clips named

_LEAD, _LENGTH = RATE * 3 // 10, 2**15 - 2**12  # samples, as the listener cuts an utterance
_RIPPLES = np.arange(1, 7)[:, None]
_TONES = np.pad(np.cos(_RIPPLES * np.linspace(0, np.pi, BANDS)) / _RIPPLES, ((0, 0), (0, 2)))

Model = dict[str, np.ndarray]
Summarize = Callable[[np.ndarray], np.ndarray]


class Speaker(NamedTuple):
    file: str
    kind: str
    source: str
    fold: int


class Clips(NamedTuple):
    frames: list[np.ndarray]
    voices: np.ndarray


@dataclass(frozen=True)
class Fold:
    """A model, and its prints of speakers that it never met: by speaker, clip and take."""

    model: Model
    prints: dict[Speaker, list[list[Voiceprint | None]]]


class Trial(NamedTuple):
    """One clip to be named. `who` is `STRANGER` if its speaker is not at the table."""

    voices: Voices
    players: list[str]
    print: Voiceprint | None
    who: str


class Corpus:
    def __init__(self, hearing: Path, folder: Path) -> None:
        self._hearing, self._folder = hearing, folder
        self.speakers = speakers_in(hearing)
        self._training = self.kept("training", lambda: for_training(hearing))

    def kept(self, name: str, make: Callable[[], Any]) -> Any:
        path = self._folder / f"{name}.pickle"
        if not path.exists():
            self._folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(pickle.dumps(make()))
        return pickle.loads(path.read_bytes())

    def without(self, fold: int | None) -> Clips:
        frames, speakers, speeds = self._training
        used = np.flatnonzero([self.speakers[speaker].fold != fold for speaker in speakers])
        voices = np.unique((speakers * len(SPEEDS) + speeds)[used], return_inverse=True)[1]
        return Clips([frames[at] for at in used], voices)

    def fold(self, fold: int, model: Model, summarize: Summarize, seconds: float = 1) -> Fold:
        def print_of(frames: np.ndarray | None) -> Voiceprint | None:
            return None if frames is None else voiceprint.placed(summarize(frames), len(frames), model)

        heard = self.kept(f"testing-{seconds}", lambda: for_testing(self._hearing, seconds))
        prints = {
            speaker: [[print_of(take) for take in clip] for clip in clips]
            for speaker, clips in zip(self.speakers, heard, strict=True)
            if speaker.fold == fold
        }
        return Fold(model, prints)


def speakers_in(hearing: Path) -> list[Speaker]:
    """Dealt into folds, so that each fold has its share of each kind."""
    lines = (hearing / "speakers" / "speakers.jsonl").read_text(encoding="utf-8").splitlines()
    rows = sorted((row["source"], row["kind"], row["file"]) for row in map(json.loads, lines))
    return [Speaker(file, kind, source, at % FOLDS) for at, (source, kind, file) in enumerate(rows)]


def for_training(hearing: Path) -> tuple[list[np.ndarray], np.ndarray, np.ndarray]:
    """The frames of each take, whose it is, and its speed. Each take has a room and a noise of its own."""
    rng = np.random.default_rng(0)
    noises = [
        _sound(path) for path in sorted((hearing / "noise").glob("*.flac")) if "response" not in path.name
    ]
    rooms = [np.fft.rfft(_echo(rng), _LENGTH) for _ in range(500)]
    frames, labels = [], []
    for speaker, clip in _clips(hearing):
        for speed, factor in enumerate(SPEEDS):
            spectrum = np.fft.rfft(np.pad(soxr.resample(clip, RATE * factor, RATE), (_LEAD, 0)), _LENGTH)
            for _ in range(TAKES):
                speech = np.fft.irfft(spectrum * rooms[rng.integers(len(rooms))])
                noise = noises[0 if rng.random() < 0.5 else rng.integers(len(noises))]  # babble is first
                found = voice_frames(_mixed(speech, noise, rng.uniform(10, 32), rng))
                if found is not None:
                    frames.append(found.astype(np.float16))
                    labels.append((speaker, speed))
    speakers, speeds = np.array(labels).T
    return frames, speakers, speeds


def for_testing(hearing: Path, seconds: float = 1) -> list[list[list[np.ndarray | None]]]:
    """The frames of two takes of each clip of each speaker, in a living room that training never hears."""
    rng = np.random.default_rng(1)
    babble, room = (_sound(hearing / "noise" / f"{name}.flac") for name in ("babble", "living-room-response"))
    heard: dict[int, list[list[np.ndarray | None]]] = {}
    for speaker, clip in _clips(hearing):
        kept = int(seconds * RATE)
        start = np.argmax([part.std() for part in sliding_window_view(clip, kept)[::800]]) * 800
        clip = clip[start : start + kept]
        echoed = np.fft.irfft(np.fft.rfft(np.pad(clip, (_LEAD, 0)), _LENGTH) * np.fft.rfft(room, _LENGTH))
        toned = [np.convolve(echoed, [1, rng.uniform(-0.3, 0.3)], "same") for _ in range(2)]
        heard.setdefault(speaker, []).append([voice_frames(_mixed(each, babble, 15, rng)) for each in toned])
    return list(heard.values())


def _clips(hearing: Path) -> Iterator[tuple[int, np.ndarray]]:
    for at, speaker in enumerate(speakers_in(hearing)):
        for clip in sf.read(hearing / "speakers" / speaker.file, dtype="float32")[0].reshape(-1, RATE):
            yield at, clip


@cache
def _sound(path: Path) -> np.ndarray:
    sound = sf.read(path, dtype="float32")[0]
    return np.asarray(sound / sound.std())


def _echo(rng: np.random.Generator) -> np.ndarray:
    """A made-up room: the direct sound, and then noise that dies away by 60 dB."""
    seconds = np.arange(RATE // 3) / RATE
    tail = rng.normal(size=len(seconds)) * 1000 ** (-seconds / rng.uniform(0.1, 0.6))
    response = tail / np.linalg.norm(tail) * 10 ** (rng.uniform(-18, 0) / 20)
    response[0] = 1
    return response.astype(np.float32)


def _mixed(speech: np.ndarray, noise: np.ndarray, below: float, rng: np.random.Generator) -> np.ndarray:
    """With the noise so many dB below the speech, and the whole at a loudness of its own."""
    levels = speech[: len(speech) // 320 * 320].reshape(-1, 320).std(axis=1)
    speech = speech / np.sqrt(np.mean(levels[levels > levels.max() / 10] ** 2))
    start = rng.integers(len(noise) - len(speech))
    sound = speech + noise[start : start + len(speech)] * 10 ** (-below / 20)
    sound += 0.004 * rng.standard_normal(len(sound), np.float32)  # the microphone's hiss
    return np.array((sound * 1600 * 10 ** (rng.uniform(-4, 4) / 20)).clip(-32768, 32767), np.int16)


def tones(count: int, rng: np.random.Generator) -> np.ndarray:
    """A microphone for each clip, as a curve to add to its frames, so that a speaker's own is no clue."""
    return (rng.normal(0, 0.5, (count, len(_TONES))) @ _TONES).astype(np.float32)[:, None]


def fit_network(clips: Clips, width: int = 1024, epochs: int = 14) -> Model:
    """One layer over each frame, then their mean, trained to name the voice by cosine with a margin."""
    sampled, outputs, margin, sharpness = 16, 128, 0.15, 20
    rng, frames = np.random.default_rng(0), np.concatenate(clips.frames).astype(np.float32)
    lengths = np.array([len(each) for each in clips.frames])[:, None]
    starts = np.cumsum(lengths)[:, None] - lengths
    usual = voiceprint.inputs(*[frames[::50]] * 3).mean(axis=0)
    shapes = ((len(usual), width), (width,), (width, outputs), (clips.voices.max() + 1, outputs))
    sizes = ((2 / len(usual)) ** 0.5, 0, width**-0.5, 0.1)
    layers = [rng.normal(0, *each).astype(np.float32) for each in zip(sizes, shapes, strict=True)]
    hidden, bias, output, voices = layers
    batches = list(_batches(len(lengths), epochs, rng))
    step = _adam(layers, steps=len(batches), decay=0.05)
    for batch in batches:
        at = ((np.arange(sampled) + rng.random((len(batch), sampled))) / sampled * lengths[batch]).astype(int)
        tone = tones(len(batch), rng)
        near = (np.clip(at + way * voiceprint.REACH, 0, lengths[batch] - 1) for way in (-1, 0, 1))
        given = voiceprint.inputs(*(frames[starts[batch] + each] + tone for each in near)) - usual
        given = given.reshape(-1, len(usual))
        units = np.maximum(given @ hidden + bias, 0).reshape(len(batch), sampled, width)
        pooled = np.sqrt(units.mean(axis=1) + voiceprint.IDLE)
        gate = _dropped(np.ones_like(pooled), 0.1, rng)
        summary = (pooled - pooled.mean(axis=0)) * gate
        (points, back_to_points), (aims, back_to_voices) = _unit(summary @ output), _unit(voices)
        wanted = (clips.voices[batch, None] == np.arange(len(voices))).astype(np.float32)
        errors = softmax(sharpness * (points @ aims.T - margin * wanted)) - wanted
        at_output = back_to_points(errors @ aims)
        at_pooled = at_output @ output.T * gate
        at_mean = (at_pooled - at_pooled.mean(axis=0)) / (2 * sampled * pooled)
        back = (at_mean[:, None] * (units > 0)).reshape(-1, width)
        step((given.T @ back, back.sum(axis=0), summary.T @ at_output, back_to_voices(errors.T @ points)))
    return {"hidden": hidden, "bias": bias - usual @ hidden, "output": output}


def _unit(rows: np.ndarray) -> tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]:
    """The rows at length 1, and a function that takes a gradient back through that."""
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    unit = rows / lengths
    return unit, lambda gradient: (gradient - unit * (gradient * unit).sum(axis=1, keepdims=True)) / lengths


def fit_axes(clips: Clips, summarize: Summarize, shrinkage: float) -> Model:
    """Linear discriminants: the axes along which voices differ most, for how much each one wavers."""
    toned = zip(clips.frames, tones(len(clips.frames), np.random.default_rng(0)), strict=True)
    rows = np.array([summarize(frames + tone) for frames, tone in toned])
    means = np.array([rows[clips.voices == voice].mean(axis=0) for voice in range(clips.voices.max() + 1)])
    within = np.cov((rows - means[clips.voices]).T)
    whitening = np.linalg.inv(np.linalg.cholesky(within + shrinkage * np.diag(np.diag(within)))).T
    spread, axes = np.linalg.eigh(np.cov((means @ whitening).T))
    return {"centre": means.mean(axis=0), "axes": whitening @ axes[:, -AXES:], "spread": spread[-AXES:]}


def fit_model(clips: Clips) -> Model:
    network = fit_network(clips)
    output = network.pop("output")
    axes = fit_axes(clips, lambda frames: voiceprint.pooled(frames, network) @ output, shrinkage=0.2)
    # The output layer is linear, so it is folded into the axes.
    axes |= {"centre": axes["centre"] @ np.linalg.pinv(output), "axes": output @ axes["axes"]}
    return {name: array.astype(np.float16).astype(np.float32) for name, array in (network | axes).items()}


def network_fold(corpus: Corpus, fold: int, seconds: float = 1) -> Fold:
    model = corpus.kept(f"network-{fold}", lambda: fit_model(corpus.without(fold)))
    return corpus.fold(fold, model, lambda frames: voiceprint.pooled(frames, model), seconds)


def trials(
    fold: Fold,
    rules: Model,
    table: str,
    *,
    lessons: int = 6,
    seats: int = 4,
    wrong: int = 0,
    tables: int = 100,
) -> Iterator[Trial]:
    """Each player is taught from some clips, `wrong` of them another player's, and is tried on others."""
    (source, kinds), rng = TABLES[table], np.random.default_rng(0)
    for _ in range(tables):
        seated: list[Speaker] = []
        for kind in [*rng.permutation(kinds)[:seats], None]:  # and a stranger of any kind
            free = [
                s for s in fold.prints if s.source == source and kind in (s.kind, None) and s not in seated
            ]
            seated.append(free[rng.integers(len(free))])
        clips = [[fold.prints[each][at][rng.integers(2)] for at in rng.permutation(12)] for each in seated]
        voices, players = Voices(fold.model | rules), [str(seat) for seat in range(seats)]
        for lesson, (seat, at) in enumerate(product(range(seats), range(lessons))):
            if at < wrong:
                taught = clips[(seat + rng.integers(1, seats)) % seats][-1 - at]
            else:
                taught = clips[seat][TRIES + at]
            if taught:
                voices.learn(lesson, players[seat], taught)
        for who, own in zip([*players, STRANGER], clips, strict=True):
            yield from (Trial(voices, players, each, who) for each in own[:TRIES])


def fit_rules(folds: Sequence[Fold]) -> Model:
    """The calibration under which the truth is likeliest, and how sure of a voice to be before naming it."""
    rules = {"calibration": np.array([0.5, 0.0])}
    for _ in range(2):  # the calibration also decides which lessons are trusted
        ways = product(folds, TABLES, (1, 3, 6))
        tried = [t for fold, table, n in ways for t in trials(fold, rules, table, lessons=n, tables=15)]
        (scale, shift), (ratios, truth) = rules["calibration"], _evidence(tried)
        plain = (ratios - shift) / scale
        grid = product(np.arange(0.2, 1.2, 0.025), np.arange(-3, 5, 0.2))
        best = max(grid, key=lambda by: np.log(_chances(by[0] * plain + by[1])[truth]).mean())
        rules = {"calibration": np.array(best)}
    tables = [_evidence([t for fold in folds for t in trials(fold, rules, table)]) for table in TABLES]

    def worst(sure: float) -> float:
        """The error that comes nearest to what is allowed, at either kind of table."""
        shares = []
        for ratios, truth in tables:
            said, is_player = _chances(ratios)[:, 1:] >= sure, ~truth[:, 0]
            right, other = (said & truth[:, 1:]).any(axis=1), (said & ~truth[:, 1:]).any(axis=1)
            errors = [1 - right[is_player].mean(), other[is_player].mean(), other[~is_player].mean()]
            shares.append(100 * np.array(errors) / ALLOWED)
        return float(np.max(shares))

    return rules | {"sure": np.array(min(np.arange(0.5, 1, 0.01), key=worst))}


def _evidence(tried: Sequence[Trial]) -> tuple[np.ndarray, np.ndarray]:
    """Each player's log ratio, and who truly spoke, with a first column for the stranger."""
    found = [(each, each.voices.evidence(each.print)) for each in tried if each.print]
    ratios = [[evidence.get(player, 0) for player in each.players] for each, evidence in found]
    truth = [[who == each.who for who in (STRANGER, *each.players)] for each, _ in found]
    return np.array(ratios), np.array(truth)


def _chances(ratios: np.ndarray) -> np.ndarray:
    stranger = np.log(ratios.shape[1] * STRANGERS / (1 - STRANGERS))
    return softmax(np.insert(ratios, 0, stranger, axis=1))


def rules_from_others(folds: Sequence[Fold]) -> list[Model]:
    return [fit_rules([other for other in folds if other is not fold]) for fold in folds]


def report(title: str, folds: Sequence[Fold], rules: Sequence[Model], **how: int) -> None:
    """Print the percent named, misnamed, and of a stranger's clips named."""
    cells = []
    for table in TABLES:
        tried = [t for fold, its in zip(folds, rules, strict=True) for t in trials(fold, its, table, **how)]
        said = np.array([t.voices.name(t.print, t.players) if t.print else STRANGER for t in tried])
        who = np.array([t.who for t in tried])
        other, is_player = (said != who) & (said != STRANGER), who != STRANGER
        rates = ((said == who)[is_player], other[is_player], other[~is_player])
        cells.append(f"{table} " + " / ".join(f"{100 * each.mean():4.1f}" for each in rates))
    print(f"{title:24}", *cells, sep="   ", flush=True)


def save(model: Model, path: Path) -> None:
    halved = {name: array.astype(np.float16) for name, array in model.items()}
    np.savez_compressed(path, allow_pickle=False, **halved)


def save_left_out(corpus: Corpus, hearing: Path, fold: int, model: Model, out: Path) -> None:
    """The weights, and a list of the speakers that they never met, in the form of HEARING/speakers."""
    out.mkdir(parents=True, exist_ok=True)
    save(model, out / SHIPPED.name)
    folder = (hearing / "speakers").resolve()
    rows = [
        each._asdict() | {"file": str(folder / each.file)} for each in corpus.speakers if each.fold == fold
    ]
    (out / "speakers.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("hearing", type=Path)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--leave-out", type=int, choices=range(FOLDS), help="a fold not to train on")
    parser.add_argument(
        "--out", type=Path, help="the folder for those weights, and that fold's speakers.jsonl"
    )
    args = parser.parse_args()
    if (args.leave_out is None) != (args.out is None):
        parser.error("--leave-out and --out go together")
    corpus = Corpus(args.hearing, args.cache)
    folds = [network_fold(corpus, fold) for fold in range(FOLDS)]
    if args.out:
        model = folds.pop(args.leave_out).model
        save_left_out(corpus, args.hearing, args.leave_out, model | fit_rules(folds), args.out)
        return
    rules = rules_from_others(folds)
    for lessons in (1, 3, 6):
        report(f"lessons: {lessons}", folds, rules, lessons=lessons)
    report("one of each six wrong", folds, rules, wrong=1)
    report("two players", folds, rules, seats=2)
    report("clips of 0.4 s", [network_fold(corpus, fold, 0.4) for fold in range(FOLDS)], rules)
    save(corpus.kept("network", lambda: fit_model(corpus.without(None))) | fit_rules(folds), SHIPPED)


if __name__ == "__main__":
    main()
