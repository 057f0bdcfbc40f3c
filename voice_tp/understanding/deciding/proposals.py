"""All that an utterance might mean. Nothing here chooses among the proposals, or rules one out for another.

Recognition gives two kinds of words. Transcripts come from the whole vocabulary, and know how words go
together but not what was asked. Readings are scored against the prompt's own phrases, and lean the other way.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from rapidfuzz.distance import Levenshtein

from voice_tp.english.words import plain_words
from voice_tp.judge.reply.talk import committed_answer, opens_with_correction
from voice_tp.judge.verdict import Judgement
from voice_tp.understanding.acts import Act
from voice_tp.understanding.candidates.mentions import Mention, is_on_card, mentions_in
from voice_tp.understanding.channels import Channel
from voice_tp.understanding.deciding.costs import stake_of
from voice_tp.understanding.intent import Intent, answer
from voice_tp.understanding.learned.labelling import Sense, senses_of
from voice_tp.understanding.learned.stance import Stance
from voice_tp.understanding.phrases import without_fillers
from voice_tp.understanding.plain_forms import is_addressed, meaning_of
from voice_tp.understanding.slots.filling import request_for
from voice_tp.understanding.slots.names import has_letters, spelt_name
from voice_tp.understanding.slots.options import names_a_place
from voice_tp.understanding.utterance import Reading, Utterance

FAR = 10.0  # a lead in score past which more says nothing
_TIE = 1.5
_CLEAR = 3.0
_SECOND_TRANSCRIPTS = 6  # together count as this many of Vosk's
_BURIED = 0.8  # how plainly a typed answer must be offered, where the judge did not find it
_ONLY_GIVEN: dict[str, float] = {**dict.fromkeys(Stance, 0.0), Stance.GIVEN: 1.0}


class Proposals:
    def __init__(self, utterance: Utterance, channel: Channel) -> None:
        utterance = _with_command_spelt_out(utterance, channel)
        self.utterance, self.channel = utterance, channel
        self.best, self.transcript = utterance.readings[0], utterance.transcripts[0]
        self.near = [each for each in utterance.readings if self.best.score - each.score < FAR]
        self.transcripts = list(map(Reading, utterance.transcripts, utterance.transcript_scores or [0]))
        self._by_rule: dict[str, Intent | None] = {}

    # The words.

    @cached_property
    def words(self) -> str:
        """The likeliest. Where the sound cannot choose, the transcriber knows which words go together."""
        ties = (each.text for each in self.near if self.best.score - each.score < _TIE)
        is_tied = not self.best.is_listed and any(is_same(text, self.transcript) for text in ties)
        # A team's talk is long, and some word of it always sounds like one of the deck's other answers.
        ruled = self.by_rule(self.best.text) if self.channel.is_conferring else None
        is_stray = (
            ruled
            and ruled.judgement
            and self.channel.card
            and not is_on_card(self.channel.card, ruled.judgement)
        )
        return self.transcript if is_tied or is_stray else self.best.text

    @cached_property
    def texts(self) -> dict[str, float]:
        """The words for the sentence model, each with its weight, likeliest first."""
        expected, transcripts = self.channel.expected, self.utterance.transcripts
        # A phrase that was listened for may be the grammar's own invention, and is weighed as a plain form.
        is_spelt = expected.names and spelt_name(self.best.text) and any(map(has_letters, transcripts))
        readings = () if self.best.is_listed and not (self.channel.card or is_spelt) else (self.best.text,)
        texts: dict[str, float] = defaultdict(float)
        for each in self.utterance.second_transcripts:
            texts[each.text] += _SECOND_TRANSCRIPTS * math.exp(each.score)
        for text in (*readings, *transcripts[: 1 if texts else 2]):
            texts[text] += 1
        return {text: texts[text] for text in sorted(texts, key=lambda text: -texts[text]) if text}

    def transcripts_within(self, lead: float) -> list[str]:
        """The transcriber's best guess, and those whose scores are less than this far behind."""
        return [each.text for each in self.transcripts if self.transcripts[0].score - each.score < lead]

    def by_rule(self, text: str) -> Intent | None:
        if text not in self._by_rule:
            self._by_rule[text] = meaning_of(text, self.channel)
        return self._by_rule[text]

    # Requests.

    @cached_property
    def plain_form(self) -> Intent | None:
        """The likeliest reply or command that any reading gives in so many words."""
        own_words = self.utterance.second_opinion[:1]
        found = (self.by_rule(each.text) for each in (*self.near, self.transcripts[0], *own_words))
        form = next((each for each in found if each and each.act is not Act.ANSWER), None)
        return form if form and self._is_more_than_expected(form) else None

    def _is_more_than_expected(self, form: Intent) -> bool:
        """A decoder that listens for a phrase finds it in any like sound, as "yellow" in "hello"."""
        heard = (*self.transcripts, *self.utterance.second_transcripts, *self.utterance.second_opinion[:1])
        if (
            form.names
            or form.figure is not None
            or any(is_same_request(self.by_rule(each.text), form) for each in heard)
        ):
            return True
        rivals = (each for each in self.near if not is_same_request(self.by_rule(each.text), form))
        is_clear = all(self.best.score - each.score > _CLEAR for each in rivals)
        return (is_clear or (" " in form.text and not self.utterance.over_host)) and not (
            self.utterance.over_host and form.option
        )

    @cached_property
    def senses(self) -> list[Sense]:
        return senses_of(self.texts, self.channel.expected) if self.texts else []

    @cached_property
    def request(self) -> tuple[Sense, Intent] | None:
        """The sentence model's likeliest request that the prompt takes, with its details."""
        asking = (each for each in self.senses[:4] if each.act not in (Act.TALK, Act.WAIT, Act.ANSWER))
        if self.utterance.voice and " " not in self.words:  # more likely a misheard reply: "less" for "yes"
            asking = (
                each for each in asking if each.option or each.act is Act.PASS or stake_of(each.act) == 1
            )
        found = ((each, request_for(each, self.texts, self.channel)) for each in asking)
        return next(((sense, intent) for sense, intent in found if intent), None)

    # Answers.

    @property
    def is_too_late(self) -> bool:
        """Whether it corrects the answer that has just been missed, and so is no steal."""
        return self.channel.expected.is_steal and opens_with_correction(self.words)

    @cached_property
    def mentions(self) -> tuple[Mention, ...]:
        return self.mentions_in(self.words)

    def mentions_in(self, text: str) -> tuple[Mention, ...]:
        card, ruled = self.channel.card, self.by_rule(text)
        if (
            card is None
            or names_a_place(text, self.channel.expected)
            or (ruled.act is not Act.ANSWER if ruled else is_addressed(text))
        ):
            return ()
        judgement = ruled and ruled.judgement
        said = without_fillers(plain_words(text))
        if judgement and said == plain_words(judgement.heard) and is_on_card(card, judgement):
            return (Mention(said, judgement, 1, _ONLY_GIVEN),)  # the card's words alone need no model
        return mentions_in(committed_answer(text) or text, card)

    def offered_in(self, text: str) -> Mention | None:
        """The candidate that is most plainly put forward. Of two that are given, the later stands."""
        ranked = enumerate(self.mentions_in(text), 1)
        return max(ranked, key=lambda each: each[1].offered * each[0] ** 0.3, default=(0, None))[1]

    @cached_property
    def offered(self) -> Mention | None:
        return self.offered_in(self.words)

    def judgement_on(self, text: str) -> Judgement | None:
        """Only the likeliest words go to the models. Others with the same candidate share its verdict."""
        ruled, offered = self.by_rule(text), self.offered
        judged = ruled.judgement if ruled and ruled.act is Act.ANSWER else None
        if self.channel.typed:  # the judge reads punctuation and figures, which the models never see
            is_buried = offered and offered.is_right and offered.offered > _BURIED and text.count(" ") > 3
            is_only_find = (
                offered
                and not ruled
                and offered.offered > _BURIED / 2
                and offered.stance[Stance.RULED_OUT] < _BURIED / 2
            )
            return (
                offered.judgement
                if offered and (is_buried or (is_only_find and not offered.is_right))
                else judged
            )
        if text.count(" ") > 1 and text in (each.text for each in self.utterance.second_transcripts[:1]):
            offered = self.offered_in(text)
        elif text != self.words and not (offered and self.words.count(" ") > 2 and offered.text in text):
            offered = None
        return offered.judgement if offered else judged

    def is_right(self, text: str) -> bool:
        return bool((found := self.judgement_on(text)) and answer(found).is_right)

    def is_wrong(self, text: str) -> bool:
        """Part of the answer counts as wrong here: it is some other words than the card's."""
        return self.judgement_on(text) is not None and not self.is_right(text)

    @cached_property
    def right(self) -> Judgement | None:
        """The right answer, in the likeliest words that any recognizer found for it."""
        seconds = (*self.utterance.second_opinion, *self.utterance.second_transcripts[:1])
        texts = (each.text for each in (*self.near, *self.transcripts, *seconds))
        return next((self.judgement_on(text) for text in texts if self.is_right(text)), None)

    @cached_property
    def wrong(self) -> Judgement | None:
        """Another answer, in the words that are best to read back."""
        seconds = (*self.utterance.second_transcripts[:1], *self.utterance.second_opinion[:1])
        is_sure = self.best.is_listed or is_same(self.words, self.transcript)
        texts = (*[self.words] * is_sure, *(each.text for each in seconds), self.transcript, self.words)
        return next((self.judgement_on(text) for text in texts if self.is_wrong(text)), None)

    def lead_in(self, readings: Iterable[Reading]) -> float:
        """Of the right answer over the other readings. One that differs only by a filler is no rival."""
        first, *others = readings
        others = [each for each in others if first.score - each.score < FAR]
        if self.is_right(first.text):
            return next((first.score - each.score for each in others if self.is_wrong(each.text)), FAR)
        return next((each.score - first.score for each in others if self.is_right(each.text)), -FAR)

    def contenders(self) -> list[str]:
        """For the second opinion to score: the right answer, and its two strongest rivals."""
        card, found = self.channel.card, (self.best, *self.transcripts[:1], *self.near)
        right = [self.right.heard] if self.right else []
        right += [text for text in (self.transcript, self.best.text) if self.is_right(text)][:1]
        right += [card.answers[0].lower()] if card else []
        rivals = (each.text.removeprefix("the ") for each in found if not self.is_right(each.text))
        return [*dict.fromkeys(right), *list(dict.fromkeys(filter(None, rivals)))[:2]]


def _with_command_spelt_out(utterance: Utterance, channel: Channel) -> Utterance:
    """The transcriber prefers common words, and writes "and do" for "undo".

    So where the sound is most like a command, several words that are within a phone of it count as it.
    """
    command = utterance.readings[0].text
    if command not in channel.command_phrases or not utterance.voice:
        return utterance

    def phones(text: str) -> list[str]:
        return [phone for phone, _ in groupby(utterance.phonetics.sound(text))]  # "and do" has one d

    def is_alike(text: str) -> bool:
        return " " in text and Levenshtein.distance(phones(text), phones(command)) <= 1

    return replace(utterance, transcripts=tuple(command if is_alike(t) else t for t in utterance.transcripts))


def is_same(one: str, other: str) -> bool:
    """The transcriber makes "the" of the noise before a word."""
    return one.removeprefix("the ") == other.removeprefix("the ")


def is_same_request(one: Intent | None, other: Intent | None) -> bool:
    return bool(one and other) and _gist(one) == _gist(other)


def _gist(intent: Intent | None) -> object:
    return intent and (
        intent.act,
        intent.option if intent.act is Act.CHOOSE else None,
        intent.names,
        intent.figure,
    )
