"""Each rule gets one sentence, the first time that it matters."""

from collections.abc import Iterator

from voice_tp.game.actions import Move
from voice_tp.game.engine import legal_actions
from voice_tp.game.state import Asking, Moving, Picking, RollingOff
from voice_tp.host.preferences import Preferences
from voice_tp.host.prompt import Kind, Prompt
from voice_tp.host.session import Session
from voice_tp.host.wording import counted

ROLL_OFF = "The highest roll starts."
ROLL_ON = "A right answer rolls again."
WEDGE_ENDS_TURN = "A wedge ends your turn."
BONUS = "You also earn a few free spaces, which I'll steer for you."
DISPUTE = "If I ever mishear, say: I was right."
REMEMBER = "To have me accept that answer in future, say: remember that."


def goal(session: Session) -> str:
    rules = session.game.rules
    where = "on any coloured space" if rules.wedge_anywhere else "at the category headquarters"
    return f"Win {counted(rules.wedges_needed, 'wedge')} {where}, then answer a final question."


def help_at(prompt: Prompt) -> Iterator[str]:
    """What comes before the prompt is put again. A pause's own line says all there is to say."""
    if prompt.idle:
        return
    yield prompt.hint
    if prompt.kind is Kind.SETUP:
        yield "At any time you can say: repeat, undo, slower, louder, or quit."
    else:
        yield (
            "At any time you can say: repeat, score, where am I, undo, I was right, bad question, "
            "pause, wrap it up, or quit."
        )


def before(prompt: Prompt, session: Session, preferences: Preferences) -> Iterator[str]:
    """Lessons that bear on the prompt about to be put."""
    game = session.game
    match game.phase:
        case RollingOff():
            yield ROLL_OFF
        case Moving():
            if any(isinstance(action, Move) and action.shortcut for action in legal_actions(game)):
                yield "A shortcut jumps across the board to a headquarters."
            yield "I offer your best move first."
        case Picking(final=False):
            yield "On the hub, the choice is yours."
        case Asking(difficulty=difficulty) if prompt.kind is Kind.ANSWER:
            if difficulty:
                yield "The higher the roll, the harder the question."
            if prompt.seconds:
                yield f"You have {counted(prompt.seconds, 'second')} to answer."
            yield prompt.hint if preferences.table_judged or prompt.team else "Answer after the chime."
