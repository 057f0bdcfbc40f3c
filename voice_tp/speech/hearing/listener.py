"""The game's ears: blocks of audio in, finished utterances out.

A transcriber with the whole vocabulary follows each utterance. At a pause, its guesses compete on
sound alone with what the prompt expects, and the margin decides. Time is counted in frames of audio.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from voice_tp.errors import UserError
from voice_tp.host.listening import Expectation, Utterance
from voice_tp.speech.hearing.activity import AUDIBLE, FRAME, PLAIN, RESUMING, STARTING, VoiceMeter, frames
from voice_tp.speech.hearing.candidates import Candidates, DeckAnswers
from voice_tp.speech.hearing.decoders import Samples, Transcriber, load_model, score_phrases
from voice_tp.speech.hearing.graph_files import read_dictionary
from voice_tp.speech.hearing.heap import return_large_blocks
from voice_tp.speech.hearing.meaning import Interpreter, Reading
from voice_tp.speech.hearing.patience import patience
from voice_tp.speech.hearing.vocabulary import Vocabulary

_LEAD = frames(0.32)  # kept from before a voice is audible
_HUSH = frames(0.1)  # decoding starts this far into a pause, and runs while the pause goes on
_GAP = frames(0.29)  # or this far, when noise hides the hush
_KEPT = frames(5)  # the end of an utterance is where its answer is
_BREATH = frames(15)  # unbroken speech is cut here, to bound the transcriber's memory
_ECHO = 35.0  # dB below the voice's peak
_LONG = 8  # words
_KEPT_WORDS = 40
_MURMUR = ("", "the")  # what the transcriber makes of noise
_PREPARED_PROMPTS = 4

_DITHER = np.random.default_rng(0).normal(0, 2, (64, FRAME)).round().astype(np.int16)


@dataclass
class _Burst:
    """Speech since the last pause."""

    audio: deque[Samples]
    peak: float
    length: int = 0
    quiet: int = 0


@dataclass
class _Draft:
    """What an utterance amounts to if it ends at this pause."""

    audio: list[Samples] = field(default_factory=list)
    transcript: str = ""
    text: str = ""
    outcome: Utterance | None = None
    paused_at: int = 0
    due_at: int = 0


class Listener:
    """Used from one thread. Audio is 16 kHz, mono, 16-bit."""

    def __init__(self, model_folder: Path, other_answers: Iterable[str] = ()) -> None:
        return_large_blocks()
        try:
            self._vocabulary = Vocabulary(read_dictionary(model_folder))
            self._model = load_model(model_folder)
        except Exception as error:  # Vosk raises nothing narrower
            raise UserError(
                f"{model_folder} does not hold a whole copy of Vosk's small English model. If voice-tp "
                "downloaded it, delete that folder to fetch it afresh; otherwise name another with --model."
            ) from error
        self._deck = DeckAnswers(other_answers, self._vocabulary)
        self._transcriber = Transcriber(self._model)
        self._meter = VoiceMeter()
        self._prepared: dict[Expectation, Candidates] = {}
        self._burst: _Burst | None = None
        self.open(Expectation())

    @property
    def speaking(self) -> bool:
        """Whether someone is in mid-utterance."""
        return bool(self._burst or self._draft)

    def knows(self, phrase: str) -> bool:
        """Whether the model's vocabulary has every word."""
        return self._vocabulary.knows(phrase)

    def prepare(self, expectation: Expectation) -> None:
        """Do the costly set-up for a prompt, while the host is still talking."""
        ready = self._prepared.pop(expectation, None) or Candidates(expectation, self._vocabulary, self._deck)
        self._prepared = dict([*self._prepared.items(), (expectation, ready)][-_PREPARED_PROMPTS:])

    def open(self, expectation: Expectation) -> None:
        """Start listening for a prompt, forgetting earlier audio."""
        self.prepare(expectation)
        if self._burst:
            self._transcriber.finish()
        self._expected, self._candidates = expectation, self._prepared[expectation]
        self._interpreter = Interpreter(expectation, self._candidates)
        self._meter.reset()
        self._burst = None
        self._draft: _Draft | None = None
        self._pending = bytearray()
        # Speech in the very first block has no quiet before it, and the decoders need some.
        self._recent: deque[Samples] = deque(_DITHER[:_LEAD], maxlen=3 * _LEAD)
        self._now = self._audible_for = 0

    def feed(self, block: bytes) -> Utterance | None:
        """Take more audio, and return an utterance if one has just ended. Listening goes on."""
        self._pending += block
        while len(self._pending) >= 2 * FRAME:
            frame = np.frombuffer(self._pending[: 2 * FRAME], "<i2")
            del self._pending[: 2 * FRAME]
            self._now += 1
            # The model has never heard digital silence.
            if utterance := self._take(frame.clip(-32700, 32700) + _DITHER[self._now % len(_DITHER)]):
                return utterance
        return None

    def flush(self) -> Utterance | None:
        """The audio has ended: return what was being said, without waiting for a pause."""
        if utterance := self.feed(b""):
            return utterance
        if self._burst:
            self._pause(self._burst)
        return self._end(self._draft) if self._draft else None

    def _take(self, frame: Samples) -> Utterance | None:
        strength = self._meter.strength(frame)
        self._recent.append(frame)
        self._audible_for = self._audible_for + 1 if strength > AUDIBLE else 0
        if self._burst:
            self._follow(self._burst, frame, strength)
        elif strength >= (RESUMING if self._draft else STARTING):
            lead = list(self._recent)[-_LEAD - self._audible_for :]
            if self._draft:
                lead = lead[-(self._now - self._draft.paused_at) :]
            self._burst = _Burst(deque(lead, maxlen=_KEPT), strength)
            self._transcriber.feed(np.concatenate(lead))
        if self._draft and not self._burst and self._now >= self._draft.due_at:
            return self._end(self._draft)
        return None

    def _follow(self, burst: _Burst, frame: Samples, strength: float) -> None:
        self._transcriber.feed(frame)
        burst.audio.append(frame)
        burst.length += 1
        burst.peak = max(burst.peak, strength)
        burst.quiet = 0 if strength > max(AUDIBLE, burst.peak - _ECHO) else burst.quiet + 1
        if burst.quiet >= (_GAP if strength else _HUSH) or burst.length > _BREATH:
            self._pause(burst)

    def _pause(self, burst: _Burst) -> None:
        """Work out what the utterance would mean if it ended here, and how long to wait for more."""
        self._burst = None
        guesses = self._transcriber.finish()
        if burst.peak < PLAIN and guesses[0] in _MURMUR:
            return
        earlier = self._draft or _Draft()
        guesses = [" ".join(f"{earlier.transcript} {guess}".split()[-_KEPT_WORDS:]) for guess in guesses]
        audio = [*earlier.audio, *burst.audio][-_KEPT:]
        readings = self._readings(guesses, np.concatenate(audio))
        text, outcome = readings[0].text, self._interpreter.decide(readings, guesses)
        wait = frames(patience(self._expected, self._candidates, text, outcome))
        self._draft = _Draft(audio, guesses[0], text, outcome, self._now, self._now - burst.quiet + wait)

    def _end(self, draft: _Draft) -> Utterance | None:
        self._draft = None
        self._interpreter.remember("" if draft.outcome else draft.text)
        return draft.outcome

    def _readings(self, guesses: list[str], audio: Samples) -> list[Reading]:
        transcript = guesses[0]
        is_idle_talk = len(transcript.split()) > _LONG and not (
            self._expected.names or self._candidates.is_lurking_in(transcript)
        )
        if is_idle_talk or self._interpreter.is_right(transcript):
            return [Reading(transcript)]
        grammar, priors = self._candidates.against(guesses)
        readings = []
        for guess in score_phrases(self._model, grammar, audio):
            account = priors.account_for(guess.words)
            readings.append(Reading(account.text, guess.score - account.cost, account.is_listed))
        return sorted(readings, key=lambda reading: -reading.score)
