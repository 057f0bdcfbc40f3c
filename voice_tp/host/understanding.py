"""Decides what kind of thing was said: a command, a reply to the prompt, or free words."""

import re
from typing import TypeAlias

from voice_tp.host.listening import ADDRESS
from voice_tp.host.messages import Said, Source
from voice_tp.host.phrases import SPOKEN_COMMANDS, TYPED_COMMANDS, Command, find_phrase, plain_words
from voice_tp.host.prompt import Meaning, Prompt
from voice_tp.judge.answers import judge
from voice_tp.judge.verdict import Verdict

Understood: TypeAlias = Command | Meaning | None  # None is free words: an answer, a name or nonsense

_ADDRESSED = re.compile(rf"\s*{ADDRESS}\b[\s,:]*(.+)", re.IGNORECASE | re.DOTALL)


def understand(said: Said, prompt: Prompt) -> Understood:
    typed = said.source is not Source.VOICE
    commands = TYPED_COMMANDS if typed else SPOKEN_COMMANDS
    addressed = _ADDRESSED.match(said.text)
    if addressed and (phrase := find_phrase(addressed[1], commands, allow_slips=typed)):
        return commands[phrase]
    if said.judgement is not None or _is_on_the_card(said.text, prompt):
        return None
    text = addressed[1] if addressed and prompt.card is None else said.text
    if typed and text.strip() in map(str, range(1, len(prompt.options) + 1)):
        return prompt.options[int(text) - 1].meaning
    accepted: dict[str, Command | Meaning] = {**prompt.meanings}
    for phrase, command in commands.items():
        accepted.setdefault(phrase, command)
    takes_free_words = prompt.card is not None or prompt.names
    phrase = find_phrase(text, accepted, allow_slips=typed and not takes_free_words)
    return accepted[phrase] if phrase else None


def is_answer(said: Said, prompt: Prompt) -> bool:
    """Whether free words are an attempt at the open question. "Host, ..." is not."""
    if prompt.card is None:
        return False
    if said.judgement is not None or _is_on_the_card(said.text, prompt):
        return True
    return bool(said.text.strip()) and not _ADDRESSED.match(said.text)


def names_its_choice(said: Said, prompt: Prompt, meaning: Meaning) -> bool:
    """False for "the second one" or a key, after which the table needs telling what was chosen."""
    own_words = (option.phrases[0] for option in prompt.options if option.meaning == meaning)
    return said.source is Source.VOICE and any(words in said.text for words in own_words)


def _is_on_the_card(text: str, prompt: Prompt) -> bool:
    """A card's answer may be "Help" or "2", and then it is neither a command nor an option's number."""
    card = prompt.card
    if card is None or not plain_words(text):
        return False
    return plain_words(text) in map(plain_words, card.decoys) or judge(card, text).verdict is Verdict.RIGHT
