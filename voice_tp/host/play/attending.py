"""What the host does when the table's words ask for nothing, or cannot be made out."""

from dataclasses import replace

from voice_tp.host.lines import housekeeping as lines
from voice_tp.host.messages import Say
from voice_tp.host.play.evening import Evening
from voice_tp.understanding.intent import Intent

_PATIENCE = 2  # times to say "sorry" to noise at one prompt, before just listening
_TOO_MANY_FAILURES = 4


def puzzle_over(evening: Evening, intent: Intent) -> None:
    """Replies to words that meant nothing at this prompt. Only wordless noise may go unanswered."""
    prompt, script = evening.prompt, evening.script
    if intent.spoken and not evening.preferences.table_judged:
        note_failure(evening)
    if intent.text.strip() and not prompt.idle:
        script.say(lines.NOT_FOLLOWED)
        script.listen(Say(prompt.how_to_reply), *prompt.option_lines)
    elif not intent.spoken:
        script.listen(Say(prompt.how_to_reply or prompt.lines[-1].text))
    elif prompt.card or prompt.idle or evening.attention.apologies == _PATIENCE:
        script.listen()
    else:
        evening.attention = replace(evening.attention, apologies=evening.attention.apologies + 1)
        script.say(lines.PARDON)
        script.listen(prompt.lines[-1])


def give_time(evening: Evening, intent: Intent) -> None:
    evening.script.listen(*(() if intent.spoken else [Say(lines.TAKE_YOUR_TIME)]))


def let_pass(evening: Evening, intent: Intent) -> None:
    evening.script.listen()


def nudge(evening: Evening) -> None:
    evening.attention = replace(evening.attention, has_nudged=True)
    evening.script.listen(
        Say(lines.nudge(evening.prompt.player)), *(() if evening.prompt.card else evening.prompt.lines[-1:])
    )


def note_failure(evening: Evening) -> None:
    evening.attention = replace(evening.attention, failures=evening.attention.failures + 1)
    if evening.attention.failures == _TOO_MANY_FAILURES:
        evening.script.say(lines.TOO_LOUD)


def note_success(evening: Evening) -> None:
    evening.attention = replace(evening.attention, apologies=0, failures=0)
