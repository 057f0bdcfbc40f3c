"""Judge typed or recorded answers, with the game's own listener and judge."""

import argparse
import json
import math
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from voice_tp.deck.builtin import builtin_questions
from voice_tp.errors import UserError
from voice_tp.host.transitions import at_card
from voice_tp.judge.verdict import Card, Verdict
from voice_tp.speech.models import find_model
from voice_tp.understanding.deciding.decide import Decision, Earlier
from voice_tp.understanding.deciding.explaining import explanation
from voice_tp.understanding.endpointing import Draft, TurnEnd
from voice_tp.understanding.expectation import Expectation
from voice_tp.understanding.intent import UNHEARD, Asks, Intent
from voice_tp.understanding.understand import decision_on, ruling_on
from voice_tp.understanding.utterance import Speaker, Utterance

if TYPE_CHECKING:
    from voice_tp.speech.recognition.listener import Listener
    from voice_tp.speech.recognition.speakers.company import Company
    from voice_tp.speech.recognition.voice.loudness import Loudness
    from voice_tp.speech.recognition.vosk.decoders import Pcm


Watch = Callable[[Utterance, Decision], None]


def register(parser: argparse.ArgumentParser) -> None:
    given = parser.add_mutually_exclusive_group(required=True)
    given.add_argument(
        "--batch",
        type=Path,
        metavar="FILE",
        help="JSON Lines: question, answers, and response (typed), turns (spoken) or audio (a WAV file)",
    )
    given.add_argument(
        "--explain", metavar="JSON", help="one such line, or a file of them: print why each gets its verdict"
    )
    parser.add_argument("--model", type=Path, metavar="DIR", help="a Vosk model folder, for audio")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Print one verdict for each line. A bad line keeps its place, so that the rest still line up."""
    is_inline = args.explain is not None and args.explain.lstrip().startswith("{")
    batch = args.batch or Path("--explain" if is_inline else args.explain)
    ears, status = _Ears(args.model), 0
    watch: Watch = _explain if args.explain else lambda *_: None
    for number, line in [(1, args.explain.encode(errors="replace"))] if is_inline else _lines(batch):
        try:
            reply = _reply_to(_parse(line), ears, batch, watch)
        except UserError as error:
            print(f"voice-tp: {batch}, line {number}: {error}", file=sys.stderr)
            reply, status = {"verdict": Verdict.UNSURE.value, "heard": "", "error": str(error)}, 1
        print(json.dumps(reply), flush=True)
    return status


def _reply_to(case: dict[str, Any], ears: "_Ears", batch: Path, watch: Watch) -> dict[str, str]:
    """The first ruling or question that the host would make at this card in a game."""
    game = _text(case, "game") if "game" in case else None
    if "learn" in case:
        if not ("audio" in case and game is not None and _text(case, "learn").strip()):
            raise UserError('"learn" needs a name, and goes with "audio" and "game"')
        ears.learn(_text(case, "learn"), _find_audio(_text(case, "audio"), batch), game)
        return {"verdict": Verdict.UNSURE.value, "heard": ""}
    expected = at_card(_card(case), team=_flag(case, "team"), child=_flag(case, "child"))
    if "audio" in case:
        heard = ears.hear(expected, _find_audio(_text(case, "audio"), batch), game, watch)
    elif "turns" in case:
        turn = TurnEnd()
        turn.open(expected)
        heard = turn.hear_texts(_texts(case, "turns"), lambda draft: watch(draft.utterance, draft.decision))
    else:
        decision = decision_on(text := _text(case, "response"), expected, Earlier())
        watch(Utterance.clear(text), decision)
        heard = iter([decision.intent])
    intent = next((each for each in heard if each.judgement and not each.is_doubtful), UNHEARD)
    assert intent.judgement
    then_asks = (
        ruling_on(intent.judgement.heard, expected).asks if intent.asks is Asks.COMMIT else intent.asks
    )
    is_ruled = then_asks is None
    reply = {"verdict": (intent.judgement.verdict if is_ruled else Verdict.UNSURE).value}
    reply["heard"] = " or ".join(intent.alternatives) or intent.judgement.heard
    if "audio" in case and game is not None:
        reply["speaker"] = intent.speaker or ears.loudest.id
    return reply | ({"asks": intent.asks.value} if intent.asks else {})


def _explain(utterance: Utterance, decision: Decision) -> None:
    print(*explanation(utterance, decision), sep="\n")


@dataclass
class _Game:
    """What the lines of one `game` share."""

    loudness: "Loudness"
    company: "Company"
    players: tuple[str, ...] = ()


class _Ears:
    """Loads the model at the first recording, since typed answers need none."""

    def __init__(self, model: Path | None) -> None:
        self._model = model
        self._games: dict[str | None, _Game] = {}
        self.loudest = Speaker()  # of the utterances in the last recording

    @cached_property
    def _listener(self) -> "Listener":
        from voice_tp.speech.recognition.loading import load_listener

        folder = find_model(self._model)
        if folder is None:
            raise UserError("recordings need the speech model: `voice-tp play` fetches it, or use --model")
        return load_listener(folder, [card.answers[0] for card in builtin_questions() if not card.round])

    def learn(self, player: str, wav: Path, game: str) -> None:
        list(self.hear(Expectation(), wav, game, lambda *_: None))
        shared = self._games[game]
        shared.company.learn(self.loudest.utterance, player)
        shared.players = tuple(dict.fromkeys((*shared.players, player)))

    def hear(self, expected: Expectation, wav: Path, game: str | None, watch: Watch) -> Iterator[Intent]:
        from voice_tp.speech.recognition.recording import intents, read_wav
        from voice_tp.speech.recognition.speakers.company import Company
        from voice_tp.speech.recognition.voice.loudness import Loudness

        audio, peaks = read_wav(wav), [0]

        def on_utterance(draft: Draft, sound: "Pcm") -> None:
            watch(draft.utterance, draft.decision)
            peaks.append(int(sound.max()))
            if peaks[-1] == max(peaks):
                self.loudest = draft.utterance.speaker

        self._games.pop(None, None)
        shared = self._games.setdefault(game, _Game(Loudness(), Company()))
        self._listener.on_any_utterance = on_utterance
        self._listener.company = None if game is None else shared.company
        self.loudest = Speaker()
        return intents(self._listener, replace(expected, people=shared.players), audio, shared.loudness)


def _lines(batch: Path) -> Iterator[tuple[int, bytes]]:
    try:
        with batch.open("rb") as lines:
            yield from ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    except OSError as error:
        raise UserError(f"cannot read {batch}: {error.strerror}") from error


def _parse(line: bytes) -> dict[str, Any]:
    try:
        case = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise UserError("this is not JSON in UTF-8") from error
    if not isinstance(case, dict):
        raise UserError("expected a JSON object")
    case = {field: value for field, value in case.items() if value is not None}
    if len(case.keys() & {"response", "turns", "audio"}) != 1:
        raise UserError('give one of "response", "turns" and "audio"')
    return case


def _card(case: dict[str, Any]) -> Card:
    answers = _texts(case, "answers")
    if not answers:
        raise UserError('"answers" must hold at least one answer')
    exact = _flag(case, "exact")
    spoken = _text(case, "spoken_answer") if "spoken_answer" in case else ""
    margin = case.get("margin", 0)
    if type(margin) not in (int, float) or not 0 <= margin < math.inf:
        raise UserError('"margin" must be a number, zero or more')
    return Card(_text(case, "question"), answers, _texts(case, "decoys"), exact, spoken, margin)


def _flag(case: dict[str, Any], field: str) -> bool:
    value = case.get(field, False)
    if not isinstance(value, bool):
        raise UserError(f'"{field}" must be true or false')
    return value


def _text(case: dict[str, Any], field: str) -> str:
    value = case.get(field)
    if not isinstance(value, str):
        raise UserError(f'"{field}" must be text')
    return value


def _texts(case: dict[str, Any], field: str) -> tuple[str, ...]:
    values = case.get(field, [])
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise UserError(f'"{field}" must be a list of texts')
    return tuple(value for value in values if value.strip())


def _find_audio(named: str, batch: Path) -> Path:
    """A relative path is tried from the working folder, then from the batch file's."""
    beside = batch.parent / named
    return beside if not os.path.exists(named) and os.path.exists(beside) else Path(named)  # noqa: PTH110
