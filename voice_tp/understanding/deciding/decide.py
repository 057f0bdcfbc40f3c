"""From the proposals and their odds to the response that costs the table least."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from voice_tp.english.words import plain_words
from voice_tp.game.kinds import Round
from voice_tp.judge.reply.talk import is_commitment
from voice_tp.judge.verdict import Judgement, Verdict
from voice_tp.understanding.acts import Act
from voice_tp.understanding.candidates.closeness import chance_of_being_allowed
from voice_tp.understanding.candidates.mentions import Mention, is_on_card
from voice_tp.understanding.deciding import costs
from voice_tp.understanding.deciding.brief_commands import with_brief_command
from voice_tp.understanding.deciding.costs import COSTS, Meant, Response
from voice_tp.understanding.deciding.evidence import evidence_of
from voice_tp.understanding.deciding.odds import Odds, odds_of
from voice_tp.understanding.deciding.proposals import Proposals, is_same, is_same_request
from voice_tp.understanding.deciding.sound_alikes import sound_alikes
from voice_tp.understanding.expectation import Expectation
from voice_tp.understanding.intent import UNHEARD, Asks, Intent, answer
from voice_tp.understanding.learned.stance import Stance

TALK = Intent(Act.TALK)

_DENIAL = re.compile(r"n't\b")
_CLOSE = 3.0  # in the transcriber's score
_SLIGHT = 0.3
_NEARLY = 0.6  # words that sound this much like the answer are probably it, misheard


@dataclass(frozen=True, slots=True)
class Earlier:
    """What has been said about this card before the utterance in hand."""

    first_try: Odds | None = None  # of an answer that was asked for again
    is_committing: bool = False  # "final answer" has been said, with no answer yet


@dataclass(frozen=True, slots=True)
class Decision:
    intent: Intent
    response: Response = Response.ACT
    mentions: tuple[Mention, ...] = ()
    # The rest is missing where a rule has left no doubt.
    odds: Odds | None = None
    costs: Mapping[Response, float] = field(default_factory=dict)  # of each response that could be made
    evidence: Mapping[str, float] = field(default_factory=dict)

    @property
    def is_kept_in_mind(self) -> bool:
        return self.response in (Response.KEEP_RIGHT, Response.KEEP_WRONG)

    @property
    def cost(self) -> float:
        """What the chosen response is expected to cost, which is the most that knowing more could save."""
        return self.costs.get(self.response, 0)


def decide(found: Proposals, earlier: Earlier) -> Decision:
    evidence = evidence_of(found)
    return decide_by(odds_of(evidence), found, earlier, evidence)


def decide_by(odds: Odds, found: Proposals, earlier: Earlier, evidence: Mapping[str, float]) -> Decision:
    odds = with_brief_command(_in_context(odds, found, earlier), found)
    request, asked = _likeliest_request(found, odds)
    right = odds.is_right if found.utterance.voice else float(found.right is not None)
    if pair := sound_alikes(found):  # to rule on the wrong one of two is a slip, even if both are wrong
        right = min(max(right, pair.doubt), 1 - pair.doubt)
    given = _how_given(found, earlier)
    fair = _share_fair(found.wrong, found.channel.expected) if odds.answer * (1 - right) > _SLIGHT else 0
    meant = Meant(
        given_right=odds.answer * given * right,
        given_wrong=odds.answer * given * (1 - right) * (1 - fair),
        given_fair=odds.answer * given * (1 - right) * fair,
        floated_right=odds.answer * (1 - given) * right,
        floated_wrong=odds.answer * (1 - given) * (1 - right),
        request=asked,
        unclear=odds.unclear + odds.plain_form + odds.request - asked,
        talk=odds.talk,
    )
    responses = _responses(found, request, pair.answers if pair else None, odds, is_given=given == 1)
    prices = {each: _price(each, meant) for each in responses}
    if request:
        prices[Response.ACT] *= costs.stake_of(request.act)
    for asking in prices.keys() & {Response.ASK_WHICH, Response.ASK_AGAIN}:
        prices[asking] *= costs.ASKING_A_CHILD if found.channel.expected.child else 1
    response = min(prices, key=prices.__getitem__)
    intent, mentions = responses[response], found.mentions
    if intent.act is Act.ANSWER and found.is_too_late:
        intent = replace(intent, is_too_late=True)
    if intent.asks is Asks.COMMIT and intent.judgement:
        mentions = _with_kept(intent.judgement, found)
    return Decision(intent, response, mentions, odds, prices, evidence)


def _in_context(odds: Odds, found: Proposals, earlier: Earlier) -> Odds:
    """Weighs in what the fitted model cannot know: how much talk there is about, and a first try."""
    utterance, channel = found.utterance, found.channel
    is_unbidden = not channel.typed and (
        channel.expected.idle or utterance.over_host or channel.is_conferring
    )
    is_invited = channel.expected.idle and found.request is not None and found.request[1].option is not None
    for_requests = costs.TALK_UNBIDDEN if is_unbidden and not (is_invited and " " not in found.words) else 1
    for_requests *= costs.TALK_AFTER_TALK if " " in utterance.earlier else 1
    is_heard_well = any(math.exp(each.score) > 1 / 2 for each in utterance.second_transcripts)
    may_be_garbled = utterance.voice and " " in found.words and not is_heard_well
    for_sentences = for_requests * (costs.TALK_IN_A_ROOM if may_be_garbled else 1)
    form = found.plain_form
    is_name = form is not None and bool(form.names or form.act is Act.GUESS) and found.best.is_listed
    is_reply_to_check = form is not None and form.option is not None and bool(channel.expected.checking)
    shares = [
        odds.answer * _leaning_to_answer(found, earlier),
        odds.plain_form / for_requests * (costs.REPLY_WHEN_ASKED if is_name or is_reply_to_check else 1),
        odds.request / for_sentences,
        odds.unclear / for_sentences,
        odds.talk,
    ]
    right, wrong = odds.is_right, 1 - odds.is_right
    if channel.card and channel.card.decoys and not (found.wrong and is_on_card(channel.card, found.wrong)):
        right *= costs.RIGHT_IF_DECOYS if found.right else 1
    if first := earlier.first_try:
        # Two tries in one voice share their faults, so the first counts for half.
        right, wrong = right * first.is_right**0.5, wrong * (1 - first.is_right) ** 0.5
    return Odds._make((*(each / sum(shares) for each in shares), right / (right + wrong or 1)))


def _leaning_to_answer(found: Proposals, earlier: Earlier) -> float:
    """How many times likelier an answer is at a real card than it was among the trials that were fitted."""
    card, offered = found.channel.card, found.offered
    if found.channel.typed:
        as_read = sum(each.probability for each in found.senses if each.act is Act.ANSWER)
        return 1 + costs.ANSWER_WHEN_ADDRESSING * as_read**2
    leaning = 1 + costs.ANSWER_WHEN_ADDRESSING * bool(earlier.first_try)
    if card and offered and is_on_card(card, offered.judgement):
        leaning *= 1 + costs.ANSWER_ON_THE_CARD * offered.offered
    elif card and found.utterance.phonetics.likeness(found.words) > _NEARLY:
        leaning *= costs.ANSWER_ON_THE_CARD
    elif found.is_wrong(found.words):
        leaning *= costs.ANSWER_IN_A_WORD ** _as_a_bare_name(found)
    return leaning * (1 - offered.stance[Stance.RULED_OUT]) ** 2 if offered else leaning


def _as_a_bare_name(found: Proposals) -> float:
    """How far these are a few words, heard alone. Recognizers seldom agree on a laugh or a sneeze."""
    utterance = found.utterance
    if (
        not utterance.voice
        or found.channel.is_conferring
        or " " in utterance.earlier
        or found.words.count(" ") > 2
    ):
        return 0
    others = (found.transcript, *(plain_words(each.text) for each in utterance.second_opinion[:1]))
    return (
        1 if any(is_same(each, found.words) for each in others) else 0 if utterance.second_opinion else 1 / 2
    )


def _likeliest_request(found: Proposals, odds: Odds) -> tuple[Intent | None, float]:
    form, request = found.plain_form, found.request[1] if found.request else None
    if is_same_request(form, request):
        return form, odds.plain_form + odds.request
    return (form, odds.plain_form) if odds.plain_form > odds.request else (request, odds.request)


def _how_given(found: Proposals, earlier: Earlier) -> float:
    """The chance that an answer is given and not floated. At 1 it is ruled on; below that it is checked.

    Only the stance and the voice are weighed, and neither depends on the card. So a check gives nothing away.
    """
    channel, offered = found.channel, found.offered
    said = offered.text.removeprefix("the ") if offered else None
    is_repeat = said and any(plain_words(each).endswith(said) for each in channel.expected.checking)
    is_shout = channel.expected.round is Round.CLUES  # "is it a giraffe?" is how people shout
    if channel.typed or is_shout or earlier.is_committing or is_repeat or is_commitment(found.words):
        given, floated, stands_out = 1.0, 0.0, 1.0
    elif channel.is_conferring:
        return 0
    else:
        given, floated = (offered.stance[Stance.GIVEN], offered.stance[Stance.FLOATED]) if offered else (1, 0)
        is_wrapped = offered and len(found.words.split()) - len(offered.text.split()) > 1
        stands_out = offered.stands_out if offered and is_wrapped else 1
        if is_wrapped and _may_be_denied(found):
            given, floated = given / 2, floated + given / 2
    # To rule on another player's answer, or on a name that is no answer, is as bad as to rule on talk.
    is_own = (1 - found.utterance.speaker.is_another) * stands_out
    meant = Meant(given * is_own, 0, 0, floated * is_own, 0, 0, 0, talk=1 - (given + floated) * is_own)
    is_given = _price(Response.ACCEPT, meant) < _price(Response.KEEP_RIGHT, meant)
    return 1 if is_given else is_own * given / (given + floated)


def _may_be_denied(found: Proposals) -> bool:
    """Whether the recognizer nearly heard a denial too. It hardly tells "can't" from "can"."""
    close = (*found.transcripts_within(_CLOSE), *(each.text for each in found.near[:2]))
    return any(len(_DENIAL.findall(text)) > len(_DENIAL.findall(found.words)) for text in close)


def is_for_the_table(judgement: Judgement, expected: Expectation) -> bool:
    """Whether to ask the table costs less than to call it wrong, once it is known to be the answer given."""
    fair = _share_fair(judgement, expected)
    meant = Meant(0, 1 - fair, fair, 0, 0, 0, 0, 0)
    return _price(Response.ASK_TABLE, meant) < _price(Response.REJECT, meant)


def _price(response: Response, meant: Meant) -> float:
    return sum(cost * chance for cost, chance in zip(COSTS[response], meant, strict=True))


def _share_fair(wrong: Judgement | None, expected: Expectation) -> float:
    card = expected.card
    if not (card and wrong) or wrong.verdict is not Verdict.WRONG or expected.has_choices or expected.round:
        return 0
    chance = chance_of_being_allowed(wrong.heard, card)
    leaning = costs.FAIR_IF_HOME_MADE if expected.is_home_made else 1
    return leaning * chance / (leaning * chance + 1 - chance)


def _responses(
    found: Proposals, request: Intent | None, pair: tuple[str, str] | None, odds: Odds, *, is_given: bool
) -> dict[Response, Intent]:
    """Each response that there are words for, as what the host would be told."""
    channel, responses = found.channel, {Response.LET_PASS: _letting_pass(found)}
    if channel.typed or not (channel.expected.idle or found.utterance.over_host or channel.is_conferring):
        responses[Response.PUZZLE] = Intent(Act.UNKNOWN)
    if request:
        responses[Response.ACT] = request
        if request.act not in (Act.YES, Act.NO, Act.NAMES) and Response.PUZZLE in responses:
            responses[Response.CHECK] = replace(request, is_doubtful=True)  # nobody asks "Did you want yes?"
    for judgement, rule, keep in (
        (found.right, Response.ACCEPT, Response.KEEP_RIGHT),
        (found.wrong, Response.REJECT, Response.KEEP_WRONG),
    ):
        if judgement and is_given:
            responses[rule] = answer(judgement)
        elif judgement:
            responses[keep] = replace(answer(judgement), asks=Asks.COMMIT)
    if found.wrong and is_given:
        responses[Response.ASK_TABLE] = replace(answer(found.wrong), asks=Asks.TABLE)
    if channel.card and found.utterance.voice and (not channel.is_conferring or is_commitment(found.words)):
        # If it may well have been talk, it does not use up the player's second try.
        responses[Response.ASK_AGAIN] = replace(UNHEARD, is_remark=odds.talk > odds.answer / 2)
        if pair and is_given:
            responses[Response.ASK_WHICH] = replace(
                UNHEARD, asks=Asks.WHICH, alternatives=tuple(sorted(pair))
            )
    return responses


def _letting_pass(found: Proposals) -> Intent:
    """Thinking aloud is told to the host only where a reply would not close the microphone on the answer."""
    chance = {
        act: sum(each.probability for each in found.senses if each.act is act) for act in (Act.WAIT, Act.TALK)
    }
    is_told = found.channel.typed and Act.WAIT in found.channel.expected.acts
    return Intent(Act.WAIT, found.words) if is_told and chance[Act.WAIT] > chance[Act.TALK] / 2 else TALK


def _with_kept(judgement: Judgement, found: Proposals) -> tuple[Mention, ...]:
    """The candidates, with the one that is offered in the words that all the evidence favours."""
    offered = found.offered or Mention("", judgement, 1, {**dict.fromkeys(Stance, 0.0), Stance.FLOATED: 1})
    kept = replace(offered, text=plain_words(judgement.heard), judgement=judgement)
    return tuple(kept if each is offered else each for each in found.mentions) or (kept,)
