"""What a question's wording says about how it must be asked."""

import re
from collections.abc import Sequence

_PICTURE = r"(?:picture|photo|photograph|image|diagram|screenshot)"
_NEEDS_PICTURE = re.compile(
    r"<(?:img|audio|video)\b[^<>]*\bsrc|!\[[^\[\]]*\]\(|\[(?:img|image|picture|photo)\]|\[sound:"
    r"|\S\.(?:png|jpe?g|gif|webp|svg|mp3)\b|https?://[\w.-]+/\w"
    rf"|\b(?:in|on|from|at|does|is) (?:this|the following|the above|the attached) (?:{_PICTURE}|map|clip)\b"
    rf"|\b(?:in|at|see) (?:the )?{_PICTURE}(?: above| below| shown|\s*(?:[?,.:)]|$))"
    r"|\b(?:pictured|shown|depicted) (?:here\b|(?:above|below)(?! the| an?\b))|\bpictured\W*$"
    r"|\b(?:flag|logo|painting|landmark) is this\W*$|^(?:who|what|where) is this\W*$"
    r"|^(?:name|identify|who is) this (?:flag|logo|man|woman|person|character)\W*$",
    re.IGNORECASE,
)
_POINTS_AT_SOMETHING = re.compile(
    rf"\b(?:this|these|here|shown|pictured|{_PICTURE})\b|^(?:name|identify|guess)\b", re.IGNORECASE
)
_EMOJI = re.compile("[\U0001f1e6-\U0001faff]")
_POINTS_AT_OPTIONS = re.compile(
    r"\b(?:which|what|who)(?: \w+){0,2} (?:of|among) (?:these|the following|the below)\b", re.IGNORECASE
)
_LEANS_ON_OPTIONS = re.compile(
    r"\b(?:(?:of|among|from) (?:these|those)|the following(?! (?:year|day))|listed|which one|statements?"
    r"|odd one|except|not|never|cannot|below(?! \w))\b(?!-)|n['\u2019]t\b",
    re.IGNORECASE,
)
_QUOTATION = re.compile(r'["\u201c][^"\u201d]{0,200}["\u201d]')
_ABOUT_OTHER_OPTIONS = re.compile(
    r"(?:all|none|both|neither)(?: of (?:the|these|them|those)\b.*|\W*)", re.IGNORECASE
)
_OF_THE_ABOVE = re.compile(r"^(all|none|both|neither) of the above\b", re.IGNORECASE)
_LISTS_OPTIONS = re.compile(r"\bor\b|,.*,|[:?].*[,;/]|\b[aA1]\W.*\b[bB2]\W")
_SAYS_TRUE_OR_FALSE = re.compile(r"\btrue or false\b", re.IGNORECASE)
_TRUE_FALSE_MARK = re.compile(r"\(?\b(?:true ?/ ?false|t ?/ ?f|t or f)\b\)?[:?.]?", re.IGNORECASE)
_OPEN_QUESTION = re.compile(r"\b(?:what|which)\b.*\?$", re.IGNORECASE)
_BLANK = re.compile(r"_{2,}|-{4,}|\.{5,}|\[\.{3}\]")
_VERDICT = re.compile(r"(true|false|yes|no|t|f)(?:\.?$|\s*[-\u2013\u2014,.:;(])", re.IGNORECASE)
# How spreadsheets in other languages save TRUE and FALSE.
_TRUE_ABROAD = ("WAHR", "VRAI", "VERDADERO", "VERDADEIRO", "VERO", "WAAR")
_FALSE_ABROAD = ("FALSCH", "FAUX", "FALSO", "ONWAAR")


def needs_picture(written: str) -> bool:
    return bool(_NEEDS_PICTURE.search(written))


def points_at_something(question: str) -> bool:
    """Whether a question that comes with a picture is about that picture."""
    return bool(_POINTS_AT_SOMETHING.search(question))


def has_emoji(question: str) -> bool:
    return bool(_EMOJI.search(question))


def needs_options(question: str, answer: str) -> bool:
    """Whether a question that has options would be unfair without them."""
    return bool(
        _LEANS_ON_OPTIONS.search(_QUOTATION.sub("", question)) or _ABOUT_OTHER_OPTIONS.fullmatch(answer)
    )


def lacks_options(question: str) -> bool:
    """Whether it asks "which of these" and lists nothing."""
    return bool(_POINTS_AT_OPTIONS.search(question)) and not _LISTS_OPTIONS.search(question)


def in_any_order(option: str) -> str:
    """Options are shuffled, so none can speak of those above it."""
    return _OF_THE_ABOVE.sub(r"\1 of these", option)


def truth(question: str, answer: str, decoys: Sequence[str], *, by_letter: bool) -> str | None:
    """Gives "True" or "False" if the card is a true-or-false one. `by_letter` lets T and F count."""
    verdict = _VERDICT.match(answer)
    word = verdict[1].lower() if verdict else ""
    if word and (_SAYS_TRUE_OR_FALSE.search(question) or _TRUE_FALSE_MARK.search(question)):
        return str(word in ("true", "t", "yes"))
    bare = answer.lower().rstrip(".")
    is_true = bare == "true" or (by_letter and bare == "t") or answer in _TRUE_ABROAD
    is_false = bare == "false" or (by_letter and bare == "f") or answer in _FALSE_ABROAD
    if not (is_true or is_false):
        return None
    is_open = len(decoys) > 1 if decoys else _OPEN_QUESTION.search(question)
    return None if is_open else str(is_true)


def as_true_or_false(question: str) -> str:
    if _SAYS_TRUE_OR_FALSE.search(question):
        return question
    return f"True or false: {_TRUE_FALSE_MARK.sub('', question).strip()}"


def blanks_spoken(question: str) -> str:
    """The question with its gaps read as "blank", or nothing if it has none."""
    if not _BLANK.search(question):
        return ""
    return re.sub(r" (?=[,.?!])", "", " ".join(_BLANK.sub(" blank ", question).split()))
