"""Decides what kind of thing was said: a command, a reply to the prompt, or free words."""

import re
from dataclasses import replace
from typing import TypeAlias

from voice_tp.host.listening import ADDRESS
from voice_tp.host.messages import Said, Source
from voice_tp.host.phrases import SPOKEN_COMMANDS, TYPED_COMMANDS, Command, find_phrase, plain_words
from voice_tp.host.prompt import Meaning, Prompt
from voice_tp.judge.answers import judge
from voice_tp.judge.verdict import Verdict

Understood: TypeAlias = Command | Meaning | None  # None is free words: an answer, a name or nonsense

_ADDRESSED = re.compile(rf"\s*{ADDRESS}\b[\s,:]*(.*)", re.IGNORECASE | re.DOTALL)
_INITIALS = {"y": "yes", "n": "no"}


def understand(said: Said, prompt: Prompt) -> Understood:
    typed = said.source is not Source.VOICE
    commands = TYPED_COMMANDS if typed else SPOKEN_COMMANDS
    addressed = _ADDRESSED.match(said.text)
    if addressed and (phrase := find_phrase(addressed[1], commands, allow_slips=typed)):
        return commands[phrase]
    if said.judgement is not None or _is_on_the_card(said.text, prompt):
        return None
    text = addressed[1] if addressed else said.text
    if typed and text.strip() in map(str, range(1, len(prompt.options) + 1)):
        return prompt.options[int(text) - 1].meaning
    accepted: dict[str, Command | Meaning] = {**prompt.meanings}
    for phrase, command in commands.items():
        accepted.setdefault(phrase, command)
    if typed and prompt.card is None:
        text = _INITIALS.get(text.strip().lower(), text)
    takes_free_words = prompt.card is not None or prompt.names
    phrase = find_phrase(text, accepted, allow_slips=typed and not takes_free_words)
    return accepted[phrase] if phrase else None


def is_answer(said: Said, prompt: Prompt) -> bool:
    """Whether free words are an attempt at the open question."""
    if prompt.card is None:
        return False
    if said.judgement is not None or _is_on_the_card(said.text, prompt):
        return True
    is_stray_key = prompt.options and len(said.text.strip()) == 1  # such as 4, among three choices
    return is_free_words(said) and not is_stray_key


def is_free_words(said: Said) -> bool:
    """ "Host, ..." is never an answer or a name."""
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
    if text.strip().isdecimal() and card.decoys:
        card = replace(card, answers=(*card.answers, *card.decoys), decoys=())  # "2" may be the choice "Two"
    elif plain_words(text) in map(plain_words, card.decoys):
        return True
    return judge(card, text).verdict is Verdict.RIGHT
