"""The end of a turn: how long a pause must last, and what the table has said since it was asked.

An utterance is a draft until a pause has lasted as long as `TurnEnd.draft` says. Speech that resumes sooner
joins it. An answer that is only floated goes no further than here: the talk is followed until it settles,
and then the host is asked to check it. This counts no time itself, so sound and text can both drive it.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from voice_tp.english.lexicon import is_common_first_name
from voice_tp.english.numbers import is_number_word
from voice_tp.judge.reply.talk import is_commitment, is_unfinished
from voice_tp.understanding.acts import Act
from voice_tp.understanding.candidates.mentions import is_on_card
from voice_tp.understanding.candidates.settling import Turn, settled_on
from voice_tp.understanding.deciding.costs import Response
from voice_tp.understanding.deciding.decide import Decision, Earlier
from voice_tp.understanding.expectation import Expectation
from voice_tp.understanding.intent import Asks, Intent
from voice_tp.understanding.understand import decision_on, ruling_on
from voice_tp.understanding.utterance import Phonetics, Speaker, Utterance

# Seconds of quiet that end an utterance.
BRISK = 0.22  # it is complete
MEASURED = 0.35  # it is a move or a command, and a longer one starts the same way
PATIENT = 0.7  # it is an answer that may go on, or talk
UNFINISHED = 1.3  # it stopped where more must follow: "it's, um", "two thousand"
WARY = 1.5  # it may be the start of someone else's conversation
SETTLING = 2.5  # and so much more, before what was floated is checked

_MORE_MAY_FOLLOW = ("hundred", "thousand", "and", "point")
_KEPT_TURNS = 12
_SECONDS_BETWEEN_TEXTS = 1.0


@dataclass(frozen=True, slots=True)
class Draft:
    utterance: Utterance
    decision: Decision
    wait: float  # seconds
    is_sure: bool  # it is surely a player's reply, and so shows how loud they are


class TurnEnd:
    def __init__(self) -> None:
        self.expected, self._whose = Expectation(), ""
        self._turns: list[Turn] = []
        self._has_floated = False
        self._floated_by = Speaker()  # last; the host may yet learn their voice from it
        self._forget()

    def open(self, expected: Expectation, player: str = "") -> None:
        """What has been floated is kept through a hint or a repeat, for the same card and player."""
        if (expected.card, player) != (self.expected.card, self._whose):
            self._forget()
        self.expected, self._whose, self.talk_before = expected, player, ""

    @property
    def settles_after(self) -> float | None:
        """The seconds of quiet after which `settle` is due. None while nothing is waiting to be checked."""
        return SETTLING if self._has_floated else None

    def draft(self, utterance: Utterance, *, may_be_others: bool = False) -> Draft:
        """`may_be_others` says that the voice is quieter than the player's, or that nobody's is known yet."""
        decision = decision_on(utterance, self.expected, self._earlier)
        is_sure = self._is_surely_a_reply(decision.intent) and not (utterance.over_host or self.expected.idle)
        is_wary = may_be_others and not is_sure and decision.intent.act is not Act.TALK
        return Draft(utterance, decision, WARY if is_wary else self._wait(utterance, decision), is_sure)

    def end(self, draft: Draft) -> Intent | None:
        """The pause has lasted. Returns what the host should be told, if anything."""
        decision, intent, words = draft.decision, draft.decision.intent, draft.utterance.readings[0].text
        if decision.is_kept_in_mind or intent.act is Act.TALK:
            is_heckle = bool(self.expected.answerers) and intent.speaker not in ("", *self.expected.answerers)
            self._note(Turn(words, decision.mentions, is_heckle), is_floated=decision.is_kept_in_mind)
            if decision.is_kept_in_mind and not (is_heckle and self._has_own_answer):
                self._floated_by = draft.utterance.speaker
            # One word may be only a cough.
            has_moved_on = self.expected.lapses and " " in words and not draft.utterance.over_host
            return intent if has_moved_on and intent.act is Act.TALK else None
        self.talk_before = ""
        if intent.judgement:
            self._forget()
        if decision.response is Response.ASK_AGAIN:
            self._earlier = Earlier(first_try=decision.odds, is_committing=self.expected.team)
        return intent

    def settle(self) -> Intent | None:
        """The table has gone quiet. After "final answer" there is no need to check."""
        turns = [turn for turn in self._turns if not (turn.is_heckle and self._has_own_answer)]
        settled = settled_on(turns, is_final=self._earlier.is_committing) if self._has_floated else None
        asks, self._has_floated = None if self._earlier.is_committing else Asks.COMMIT, False
        if settled is None:
            return None
        self._forget()
        intent = ruling_on(settled.judgement.heard, self.expected)
        by = self._floated_by
        return replace(intent, asks=asks or intent.asks, spoken=True, speaker=by.id, utterance=by.utterance)

    def hear_texts(
        self, texts: Iterable[str], watch: Callable[[Draft], None] = lambda _: None
    ) -> Iterator[Intent]:
        """As speech that was heard perfectly, a second apart, and then silence."""
        draft = None
        for text in texts:
            if draft and draft.wait > _SECONDS_BETWEEN_TEXTS:
                text = f"{draft.utterance.transcripts[0]} {text}"
            elif draft and (intent := self.end(draft)):
                yield intent
            draft = self.draft(replace(Utterance.clear(text), earlier=self.talk_before))
            watch(draft)
        yield from filter(None, (draft and self.end(draft), self.settle()))

    @property
    def _has_own_answer(self) -> bool:
        return any(turn.mentions and not turn.is_heckle for turn in self._turns)

    def _note(self, turn: Turn, *, is_floated: bool) -> None:
        self.talk_before, self._turns = turn.text, [*self._turns, turn][-_KEPT_TURNS:]
        is_final = self.expected.card is not None and is_commitment(turn.text) and not turn.is_heckle
        self._earlier = replace(self._earlier, is_committing=is_final)
        has_named = any(each.mentions for each in self._turns)
        self._has_floated |= is_floated or (has_named and is_final)

    def _forget(self) -> None:
        self._turns = []
        self._earlier, self._has_floated, self.talk_before = Earlier(), False, ""

    def _is_surely_a_reply(self, intent: Intent) -> bool:
        """Anyone's words can pass for a wrong answer, unless they are the card's."""
        card, judgement = self.expected.card, intent.judgement
        if card and judgement and intent.act is Act.ANSWER:
            return is_on_card(card, judgement)
        return bool(intent.text) and not intent.is_doubtful

    def _wait(self, utterance: Utterance, decision: Decision) -> float:
        intent, text, phonetics = decision.intent, utterance.readings[0].text, utterance.phonetics
        words = text.split()
        if intent.act is Act.TALK or not words:
            return PATIENT
        if intent.act is Act.GUESS:  # almost any figure may go on, and a team talks its way to one
            return (
                SETTLING if self.expected.team else UNFINISHED if words[-1] in _MORE_MAY_FOLLOW else PATIENT
            )
        if intent.judgement is None:
            if self.expected.names or not intent.text:
                return PATIENT
            return MEASURED if phonetics.continues(intent.text) else BRISK
        return self._wait_after_answer(intent, text, phonetics)

    def _wait_after_answer(self, intent: Intent, text: str, phonetics: Phonetics) -> float:
        """The card's answer and its decoys are known to be whole. Other words may be half of an answer."""
        words, answer = text.split(), intent.text.lower()
        is_cards = self._is_surely_a_reply(intent) and f" {answer}".endswith(f" {words[-1]}")
        is_dangling = is_unfinished(text) and not (is_cards and " " in answer)
        if not is_commitment(text) and (is_dangling or words[-1] in _MORE_MAY_FOLLOW):
            return UNFINISHED
        is_tens = words[-1].endswith("ty") and is_number_word(words[-1])
        if intent.asks or is_tens or not (intent.is_right or intent.is_wrong or intent.act is Act.PASS):
            return PATIENT
        if is_cards:
            return PATIENT if phonetics.continues(answer.removeprefix("the ")) else BRISK
        endings = (" ".join(words[at:]) for at in range(len(words)))
        may_be_half_said = phonetics.is_short(intent.text) or is_common_first_name(words[-1])
        may_go_on = any(map(phonetics.continues, endings)) or (may_be_half_said and not intent.is_right)
        return PATIENT if may_go_on else BRISK
