"""What the host does when it cannot make the table out."""

from dataclasses import dataclass, replace

from voice_tp.host.messages import Said, Say, Script, Source
from voice_tp.host.phrases import Command
from voice_tp.host.preferences import Preferences
from voice_tp.host.prompt import Prompt
from voice_tp.judge.verdict import Judgement, Verdict

_PATIENCE = 2  # times to say "sorry" to noise at one prompt, before just listening
_TOO_MANY_FAILURES = 4
_TOO_LOUD = f"I'm finding it hard to hear. You can type, or say: {Command.TABLE_JUDGES.phrase}."


@dataclass(frozen=True, slots=True)
class Hearing:
    apologies: int = 0  # at this prompt
    failures: int = 0  # since an answer was last heard well

    def at_new_prompt(self) -> "Hearing":
        return replace(self, apologies=0)

    def after_answer(self, judgement: Judgement, script: Script) -> "Hearing":
        if not judgement.attempt:
            return self
        return self._failed(script) if judgement.verdict is Verdict.UNSURE else Hearing()

    def puzzled(
        self, said: Said, prompt: Prompt, preferences: Preferences, script: Script
    ) -> tuple["Hearing", tuple[Say, ...]]:
        """After words that meant nothing at this prompt. Also returns the lines that put it again."""
        if said.source is not Source.VOICE:
            apology = "Sorry, I don't follow. " if said.text.strip() and not prompt.idle else ""
            return self, (Say(apology + (prompt.hint or prompt.lines[-1].text)),)
        if prompt.idle:
            return self, ()
        later = self if preferences.table_judged else self._failed(script)
        if prompt.card or self.apologies == _PATIENCE:
            return later, ()
        script.say("Sorry?")
        return replace(later, apologies=self.apologies + 1), prompt.lines[-1:]

    def _failed(self, script: Script) -> "Hearing":
        if self.failures + 1 == _TOO_MANY_FAILURES:
            script.say(_TOO_LOUD)
        return replace(self, failures=self.failures + 1)
