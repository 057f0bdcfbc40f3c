"""Whether more of the recognizers' work on an utterance is worth its cost."""

from voice_tp.understanding.deciding.costs import SECOND_OPINION_COST
from voice_tp.understanding.deciding.decide import Decision
from voice_tp.understanding.deciding.proposals import Proposals
from voice_tp.understanding.slots.filling import WITH_DETAILS

_PLAINLY = 3.0  # the lead in score over any wrong answer
_LONGEST_SENTENCE = 14  # words
_SHORTEST_AT_A_CARD = 3  # fewer have had their second opinion
_LONGEST_ANSWER = 8


def is_plainly_right(found: Proposals) -> bool:
    """If the transcripts alone give the right answer, the sound need not be scored against the prompt."""
    first, *others = map(found.by_rule, found.transcripts_within(_PLAINLY))
    return bool(first and first.is_right) and not any(each and each.is_wrong for each in others)


def wants_second_opinion(found: Proposals, decision: Decision) -> bool:
    """On which of a few answers was said."""
    is_short = len(found.words.split()) <= _LONGEST_ANSWER and not found.utterance.is_faint
    odds = decision.odds
    if not (odds and odds.answer > odds.talk / 10 and found.channel.card and is_short):
        return False
    # It is far better at telling the answer from its rivals than at telling either from talk.
    return decision.cost > SECOND_OPINION_COST * (1 if found.right else 2)


def wants_second_transcript(found: Proposals, decision: Decision) -> bool:
    """Of a sentence that is unclear, or has details that may have been misheard."""
    utterance, expected, intent = found.utterance, found.channel.expected, decision.intent
    shortest = _SHORTEST_AT_A_CARD if expected.card else 1
    is_sentence = shortest <= len(found.transcript.removeprefix("the ").split()) <= _LONGEST_SENTENCE
    has_details = intent.act in WITH_DETAILS and intent.act is not getattr(found.plain_form, "act", None)
    is_heeded = not (utterance.is_faint or utterance.over_host) and any(
        found.channel.listens_for(each.act, "") for each in found.senses
    )
    return is_sentence and is_heeded and (decision.cost > SECOND_OPINION_COST or has_details)
