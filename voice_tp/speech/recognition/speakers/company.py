"""Says who spoke each utterance, and learns voices from the host's lessons. Voiceprints never leave here."""

from collections import OrderedDict

from voice_tp.speech.recognition.speakers.voiceprint import Voiceprint, voiceprint
from voice_tp.speech.recognition.speakers.voices import Voices
from voice_tp.speech.recognition.vosk.decoders import Pcm
from voice_tp.understanding.expectation import Expectation
from voice_tp.understanding.utterance import Speaker

_KEPT_UTTERANCES = 64  # a dispute may come after a good deal of talk
_OWN_QUESTION = 4.0  # times likelier to be the one speaking than any other player is


class Company:
    def __init__(self) -> None:
        self._voices = Voices()
        self._prints: OrderedDict[int, Voiceprint] = OrderedDict()
        self._count = 0

    def speaker_of(self, audio: Pcm, expected: Expectation) -> Speaker:
        found = voiceprint(audio)
        if found is None:
            return Speaker()
        self._count += 1
        self._prints[self._count] = found
        if len(self._prints) > _KEPT_UTTERANCES:
            self._prints.popitem(last=False)
        others = [id for id in expected.people if id not in expected.answerers and self._voices.knows(id)]
        is_another = 0.0
        if expected.answerers and others:
            priors = dict.fromkeys(others, 1.0) | dict.fromkeys(expected.answerers, _OWN_QUESTION)
            chances = self._voices.chances(found, priors)
            is_another = sum(chances[id] for id in others)
        return Speaker(self._voices.name(found, expected.people), is_another, self._count)

    def learn(self, utterance: int, person: str | None) -> None:
        """With no person, whatever was learned from that utterance is taken back."""
        if person is None:
            self._voices.unlearn(utterance)
        elif utterance in self._prints:
            self._voices.learn(utterance, person, self._prints[utterance])

    def forget(self, person: str | None) -> None:
        """With no person, everyone."""
        self._prints.clear()
        if person is None:
            self._voices = Voices()
        else:
            self._voices.forget(person)
