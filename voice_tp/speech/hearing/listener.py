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
from voice_tp.judge.lexicon import is_common_first_name
from voice_tp.judge.spoken import ways_to_say
from voice_tp.judge.talk import is_unfinished
from voice_tp.judge.verdict import Verdict
from voice_tp.speech.hearing.activity import FRAME, VoiceDetector
from voice_tp.speech.hearing.candidates import Candidates, DeckAnswers
from voice_tp.speech.hearing.decoders import RATE, Samples, Transcriber, load_model, score_phrases
from voice_tp.speech.hearing.graph_files import read_dictionary
from voice_tp.speech.hearing.meaning import Interpreter, Reading
from voice_tp.speech.hearing.vocabulary import Vocabulary


def _frames(seconds: float) -> int:
    return round(seconds * RATE / FRAME)


_LEAD = _frames(0.35)  # kept from before the voice is noticed
_HUSH = _frames(0.1)  # decoding starts here, while the pause goes on
_GAP = _frames(0.26)  # or here, when noise hides the hush
_SHORT_WAIT = _frames(0.22)
_MEDIUM_WAIT = _frames(0.35)
_LONG_WAIT = _frames(0.7)
_KEPT = _frames(5)  # the end of an utterance is where its answer is
_BREATH = _frames(15)  # unbroken speech is cut here, to bound the transcriber's memory
_LONG = 8  # words
_KEPT_WORDS = 40
_OPEN_ENDED = ("ty", "hundred", "thousand")
FAINT = 10.0
CERTAIN = 0.6

_DITHER = np.random.default_rng(0).normal(0, 2, (64, FRAME))


@dataclass
class _Speech:
    """An utterance in progress, pauses included."""

    audio: deque[Samples]
    unsent: list[Samples]  # not yet given to the transcriber
    transcript: str = ""  # up to the last pause
    undecoded: int = 1  # frames since speech began or resumed; 0 in a pause that has been decoded
    quiet: int = 0
    wait: int = _LONG_WAIT
    text: str = ""
    outcome: Utterance | None = None
    guesses: list[str] = field(default_factory=list)


class Listener:
    """Used from one thread. Audio is 16 kHz, mono, 16-bit."""

    def __init__(self, model_folder: Path, other_answers: Iterable[str] = ()) -> None:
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
        self._detector = VoiceDetector()
        self._prepared: dict[Expectation, Candidates] = {}
        self._speech: _Speech | None = None
        self.open(Expectation())

    @property
    def speaking(self) -> bool:
        """Whether someone is in mid-utterance."""
        return self._speech is not None

    def knows(self, phrase: str) -> bool:
        """Whether the model's vocabulary has every word."""
        return self._vocabulary.knows(phrase)

    def prepare(self, expectation: Expectation) -> None:
        """Do the costly set-up for a prompt, while the host is still talking."""
        ready = self._prepared.pop(expectation, None) or Candidates(expectation, self._vocabulary, self._deck)
        self._prepared = dict([*self._prepared.items(), (expectation, ready)][-4:])

    def open(self, expectation: Expectation) -> None:
        """Start listening for a prompt, forgetting earlier audio."""
        self.prepare(expectation)
        if self._speech and self._speech.undecoded:
            self._transcriber.finish()
        self._expected, self._candidates = expectation, self._prepared[expectation]
        self._interpreter = Interpreter(expectation)
        self._detector.reset()
        self._speech = None
        self._pending = bytearray()
        self._count = 0
        self._lead: deque[Samples] = deque(maxlen=_LEAD)

    def feed(self, block: bytes) -> Utterance | None:
        """Take more audio, and return an utterance if one has just ended. Listening goes on."""
        self._pending += block
        while len(self._pending) >= 2 * FRAME:
            self._count += 1
            frame = np.frombuffer(self._pending[: 2 * FRAME], "<i2") + _DITHER[self._count % len(_DITHER)]
            del self._pending[: 2 * FRAME]
            if utterance := self._take(frame.round().clip(-32768, 32767).astype(np.int16)):
                return utterance
        return None

    def flush(self) -> Utterance | None:
        """The audio has ended: return what was being said, without waiting for a pause."""
        if utterance := self.feed(b""):
            return utterance
        if self._speech is None:
            return None
        if self._speech.undecoded:
            self._decode(self._speech)
        return self._end(self._speech)

    def _take(self, frame: Samples) -> Utterance | None:
        is_voice = self._detector.hears_voice(frame)
        self._lead.append(frame)
        speech = self._speech
        if speech is None:
            if is_voice:
                # Speech in the very first block has no quiet before it, and the decoder needs some.
                lead = [*_DITHER[: _LEAD - len(self._lead)].round().astype(np.int16), *self._lead]
                self._speech = _Speech(deque(lead, maxlen=_KEPT), lead)
            return None
        speech.audio.append(frame)
        speech.unsent.append(frame)
        speech.quiet = 0 if is_voice else speech.quiet + 1
        if is_voice or speech.undecoded:
            self._transcriber.feed(np.concatenate(speech.unsent[-_LEAD - 1 :]))
            speech.unsent.clear()
            speech.undecoded += 1
            if speech.quiet >= (_HUSH if self._detector.is_hushed else _GAP) or speech.undecoded > _BREATH:
                self._decode(speech)
        return self._end(speech) if not speech.undecoded and speech.quiet >= speech.wait else None

    def _end(self, speech: _Speech) -> Utterance | None:
        self._speech = None
        self._detector.forget_voice()
        self._interpreter.remember("" if speech.outcome else speech.text)
        return speech.outcome

    def _decode(self, speech: _Speech) -> None:
        """Work out what the utterance would mean if it ended here, and how long to wait for more."""
        guesses = [_last_words(f"{speech.transcript} {guess}") for guess in self._transcriber.finish()]
        speech.transcript, speech.undecoded = guesses[0], 0
        readings = self._readings(guesses, np.concatenate(speech.audio))
        speech.text = readings[0].text
        speech.outcome = self._interpreter.decide(readings)
        is_faint = self._detector.prominence < FAINT or self._detector.certainty < CERTAIN
        if is_faint and not self._interpreter.is_welcome(speech.text):
            speech.outcome = None
        speech.wait = self._patience(speech.text, speech.outcome)

    def _readings(self, guesses: list[str], audio: Samples) -> list[Reading]:
        transcript = guesses[0]
        is_idle_talk = len(transcript.split()) > _LONG and not (
            self._expected.names or self._candidates.is_lurking_in(transcript)
        )
        if is_idle_talk or self._interpreter.is_welcome(transcript):
            return [Reading(transcript)]
        competing = self._candidates.with_guesses(guesses)
        readings = []
        for guess in score_phrases(self._model, competing.grammar(), audio):
            candidate, is_listed = competing.explain(guess.words)
            is_credible = is_listed or guess.words == transcript
            readings.append(Reading(candidate.text, guess.score - candidate.cost, is_credible))
        return sorted(readings, key=lambda reading: -reading.score)

    def _patience(self, text: str, outcome: Utterance | None) -> int:
        card = self._expected.card
        if outcome is None:
            return _SHORT_WAIT if self._expected.team and not is_unfinished(text) else _LONG_WAIT
        if card is None or outcome.judgement is None:
            if self._expected.names or not outcome.text:
                return _LONG_WAIT
            return _MEDIUM_WAIT if self._candidates.continues(outcome.text) else _SHORT_WAIT
        words = text.split()
        ends = (" ".join(words[at:]) for at in range(len(words)))
        if not words or is_unfinished(text) or any(map(self._candidates.continues, ends)):
            return _LONG_WAIT
        if outcome.judgement.verdict is Verdict.RIGHT:
            return _SHORT_WAIT
        wanted = self._vocabulary.sound(" ".join(ways_to_say(card.answers[0])[:1]))
        is_short = len(self._vocabulary.sound(outcome.text)) < 0.7 * len(wanted)
        is_open = words[-1].endswith(_OPEN_ENDED) or is_common_first_name(words[-1])
        return (
            _LONG_WAIT
            if is_short or is_open or outcome.judgement.verdict is not Verdict.WRONG
            else _SHORT_WAIT
        )


def _last_words(text: str) -> str:
    return " ".join(text.split()[-_KEPT_WORDS:])
