"""Finds what a response puts forward as its answer, without looking at whether that is right."""

import re
from dataclasses import dataclass, field

from voice_tp.judge.talk import Phrase, Piece, Role, pieces
from voice_tp.judge.words import Word, Words


@dataclass
class Claim:
    """A statement is one answer, or several guesses at once. A later one replaces an earlier one."""

    statements: list[list[list[Word]]] = field(default_factory=list)
    gives_up: bool = False


def read_claim(words: Words, names: frozenset[Phrase]) -> Claim:
    reader = _Reader()
    for piece in pieces(words, names):
        reader.take(piece)
    return reader.finish()


@dataclass
class _Reader:
    claim: Claim = field(default_factory=Claim)
    pending: Role = Role.LEAD_IN  # how the next word of content relates to the last
    ruled_out: list[str] | None = None  # the words of a negation, while inside one
    is_explaining: bool = False

    def take(self, piece: Piece) -> None:
        role = piece.role
        if role is Role.CONTENT:
            self._take_content(piece.words[0])
        elif role in (Role.RETRACTION, Role.DENIAL):
            if role is Role.RETRACTION and piece.words[0].text not in ("no", "nope", "nah"):
                self.claim.gives_up = False  # "I don't know. Hang on."
            if role is Role.RETRACTION or not self.is_explaining:
                self.claim.statements.clear()
                self.pending, self.is_explaining = Role.LEAD_IN, False
                self.ruled_out = [] if role is Role.DENIAL else None
        elif role is Role.REASON:
            self.is_explaining = True
        elif role is Role.NOT:
            if not self.is_explaining and self.pending is Role.OR:
                self.pending = Role.LEAD_IN
            self.ruled_out = None if self.is_explaining else []
        elif role is not Role.FILLER:
            self.claim.gives_up |= role is Role.PASS
            if role is Role.PASS and piece.words[0].text == "no" and piece.words[1].text in ("i", "we"):
                self.claim.statements.clear()  # "Venus. No, I don't know."
            if self.ruled_out and role is not Role.OR:
                self._end_negation()
            # "Or maybe" is still another guess, and "no, maybe" still a fresh start.
            if self.pending is Role.CONTENT or role in (Role.OR, Role.CORRECTION, Role.COMMITMENT):
                self.pending = role

    def _take_content(self, word: Word) -> None:
        statements = self.claim.statements
        if self.is_explaining:
            return
        if self.ruled_out is not None:
            self.ruled_out.append(word.text)
            if word.ends_clause:
                self._end_negation()
            return
        if self.pending is Role.CORRECTION:
            statements.clear()
        if not statements or self.pending not in (Role.CONTENT, Role.OR, Role.HEDGE):
            statements.append([[]])
        elif self.pending is not Role.CONTENT:
            statements[-1].append([])
        statements[-1][-1].append(word)
        self.pending = Role.OR if re.fullmatch(r"\w{4,} ?/ ?", word.written) else Role.CONTENT

    def _end_negation(self) -> None:
        """ "Mars, not Venus" stands. "Mars, not Mars" and "Mars it is not" do not."""
        statements, ruled_out = self.claim.statements, set(self.ruled_out or ()) - {"it", "that", "right"}
        if statements and (not ruled_out or all(word.text in ruled_out for word in statements[-1][-1])):
            statements.clear()
        self.pending, self.ruled_out = Role.LEAD_IN, None

    def finish(self) -> Claim:
        if self.ruled_out is not None:
            self._end_negation()
        return self.claim
