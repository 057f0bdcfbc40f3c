"""Text as it is said aloud: one reading for the voice, and the usual ones for the recognizer."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice, product

from anyascii import anyascii

from voice_tp.judge.lexicon import heads, listed, rows, units
from voice_tp.judge.notes import without_notes
from voice_tp.judge.numbers import roman_value
from voice_tp.judge.sounds import pronunciations
from voice_tp.judge.spelling_out import (
    say_amount,
    say_decade,
    say_digits,
    say_fraction,
    say_ordinal,
    say_year,
)
from voice_tp.judge.words import SYMBOLS, unfolded

Readings = list[str]  # the voice's reading first
_Rule = Callable[[re.Match[str]], Readings]
_RULES: list[tuple[re.Pattern[str], _Rule]] = []
_MOST_WAYS = 12

_AMOUNT = r"(?<!\d)(?:\d{1,3}(?:,\d{3}){1,9}(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+"
_MONTH = "|".join(name.title() for name in heads("months"))
_DAY = r"(3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
_UNIT = "|".join(
    sorted({re.escape(name) for row in rows("units") for name in row[4:]}, key=len, reverse=True)
)
_SHORTENED = {short: full for short, full in heads("abbreviations").items() if short != full}
_RATES = {"h": "hour", "hr": "hour", "s": "second", "sec": "second", "min": "minute"}
_SCALES = {"k": "thousand", "m": "million", "bn": "billion"}


def spoken_form(text: str) -> str:
    """Text as a voice should read it, with its case and sentence punctuation."""
    return _tidy("".join(readings[0] for readings in _pieces(_neutralised(text))))


def spoken_answer(answer: str) -> str:
    """A card's answer as plain words to say, without its bracketed notes."""
    return spoken_form(without_notes(answer))


@lru_cache(maxsize=4096)
def ways_to_say(answer: str) -> tuple[str, ...]:
    """The usual lower-case, unaccented word sequences for an answer, likeliest first."""
    pieces = [
        [way for reading in readings for way in _with_letters(reading)]
        for readings in _pieces(_neutralised(without_notes(answer)))
    ]
    ways = (
        " ".join(re.findall(r"[a-z]+(?:'[a-z]+)*", anyascii("".join(choice)).lower()))
        for choice in islice(product(*pieces), _MOST_WAYS)
    )
    return tuple(dict.fromkeys(filter(None, ways)))


def _with_letters(reading: str) -> Readings:
    """Capitals may be letters, as in BBC, or a word, as in NASA."""
    spelt = re.sub(r"\b[A-Z]{2,5}\b", lambda found: " ".join(found[0]), reading)
    if spelt == reading:
        return [reading]
    is_word = all(
        any(len(sound.split()) <= len(word) for sound in pronunciations(word.lower()))
        for word in re.findall(r"\b[A-Z]{2,5}\b", reading)
    )
    return [reading, spelt] if is_word and len(reading) > 2 else [spelt, reading]


def _neutralised(text: str) -> str:
    """Text that no voice can take for markup or a control code."""
    text = re.sub(r"(?<=\w)(?:\^-?\d+|⁻?[⁰¹²³⁴-⁹]+)", _say_power, text)
    text = re.sub(r"\x1b\[[\d;]*[A-Za-z]|</?[A-Za-z][^<>]*>", " ", unfolded(text))
    text = "".join(
        {"Cf": "", "So": " "}.get(kind, " " if kind[0] == "C" else char) if char not in "°♭" else char
        for char in text
        for kind in [unicodedata.category(char)]
    )
    text = text.replace(" < ", " less than ").replace(" > ", " greater than ")
    return re.sub(r"[\[\]<>{}\\|`]", " ", text)


def _say_power(written: re.Match[str]) -> str:
    power = anyascii(written[0]).lstrip("^")
    return {"2": " squared", "3": " cubed"}.get(power, f" to the power of {power.replace('-', 'minus ')}")


def _tidy(text: str) -> str:
    return re.sub(r"(?<=\() | (?=[,;:?!)]|\.(?!\w))", "", " ".join(text.split()))


def _pieces(text: str) -> Iterator[Readings]:
    """The text in order, as stretches that need no change and stretches with their readings."""
    done = 0
    found = [(match, rule) for pattern, rule in _RULES for match in pattern.finditer(text)]
    for match, rule in sorted(found, key=lambda each: each[0].start()):
        if match.start() >= done and (readings := rule(match)):
            yield _as_it_stands(text[done : match.start()])
            done = match.end()
            before = " " * text[: match.start()][-1:].isalnum()
            after = " " * text[done : done + 1].isalnum()
            yield [f"{before}{reading}{after}" for reading in dict.fromkeys(readings)]
    yield _as_it_stands(text[done:])


def _as_it_stands(text: str) -> Readings:
    """Digits are left over where two rules overlap, as in "1/2.5"."""
    return [re.sub(r"\d+", lambda digits: f" {say_digits(digits[0])} ", text)]


def _reads(pattern: str) -> Callable[[_Rule], _Rule]:
    """Register a rule. Of two that start at one place, the earlier wins unless it has no readings."""

    def register(rule: _Rule) -> _Rule:
        _RULES.append((re.compile(pattern), rule))
        return rule

    return register


def _before(found: re.Match[str]) -> str:
    """The word just before a match, if only a space parts them."""
    word = re.search(r"([\w']+) $", found.string[max(found.start() - 30, 0) : found.start()])
    return word[1] if word else ""


def _after(found: re.Match[str]) -> str:
    return found.string[found.end() :]


def _full_stop(found: re.Match[str]) -> str:
    """An abbreviation's stop, where it also ends the text."""
    return "." if found[0].endswith(".") and not _after(found).strip() else ""


@_reads(r"_{2,}|-{3,}|(?<!\S)_(?!\w)")
def _blank(found: re.Match[str]) -> Readings:
    return ["blank"]


@_reads(rf"\b({_MONTH})(?:\.? (?:the )?){_DAY}\b(?![.,:]\d)")
def _month_and_day(found: re.Match[str]) -> Readings:
    return _date(found[1], found[2])


@_reads(rf"\b([Tt]he )?{_DAY} (?:of )?({_MONTH})\b")
def _day_and_month(found: re.Match[str]) -> Readings:
    readings = _date(found[3], found[2])
    return [(found[1] or "the ") + readings[1].removeprefix("the "), *readings]


def _date(month: str, day: str) -> Readings:
    month, nth = heads("months")[month.lower()].title(), say_ordinal(day)[0]
    return [f"{month} {nth}", f"the {nth} of {month}", f"{month} the {nth}", f"{nth} of {month}"]


@_reads(rf"([$£€¥]) ?({_AMOUNT})(?: ?(thousand|[mb]illion|trillion|k|m|bn)\b)?")
def _money(found: re.Match[str]) -> Readings:
    unit, amount = units()[SYMBOLS[found[1]]], found[2]
    scale = f" {_SCALES.get(found[3], found[3])}" if found[3] else ""
    change = ""
    if not scale and re.fullmatch(r"[\d,]+\.\d\d", amount):
        amount, cents = amount.split(".")
        change = f" {say_amount(str(int(cents)))[0]}" if int(cents) else ""
    name = unit.singular if amount == "1" and not scale else unit.plural
    return [f"{number}{scale} {name}{change}" for number in say_amount(amount)]


@_reads(r"(?:(?<!\w)')?\b(\d{1,3}0)'?s\b")
def _decade(found: re.Match[str]) -> Readings:
    return say_decade(found[1])


@_reads(r"\b(\d[\d,]*)(?:st|nd|rd|th)\b")
def _ordinal(found: re.Match[str]) -> Readings:
    return say_ordinal(found[1])


@_reads(r"\b([01]?\d|2[0-4]):([0-5]\d)\b( ?[ap]\.?m\b)?")
def _clock(found: re.Match[str]) -> Readings:
    hour = say_amount(str(int(found[1])))[0]
    half = f" {found[3].strip()[0].upper()} M" if found[3] else ""
    if found[2] == "00":
        return [hour + (half or " o'clock")]
    return [f"{hour} {say_amount(found[2])[0]}{half}"]


@_reads(r"\b(?:(\d+) )?(\d{1,3})/(\d{1,3})\b(?!/)")
def _fraction(found: re.Match[str]) -> Readings:
    parts = say_fraction(int(found[2]), int(found[3]))
    if not found[1]:
        return parts or [f"{say_amount(found[2])[0]} {say_amount(found[3])[0]}"]
    return [f"{say_amount(found[1])[0]} and {re.sub('^one (?!e)', 'a ', part)}" for part in parts]


@_reads(rf"({_AMOUNT})( ?|-)((?i:{_UNIT}))(?:/({'|'.join(_RATES)}))?(?![\w'-])")
def _measure(found: re.Match[str]) -> Readings:
    unit = units()[found[3].lower()]
    is_letter = len(found[3]) == 1 and found[3] not in "mglVW"
    if is_letter or unit.measures == "era":
        return []
    name = unit.singular if found[1] == "1" or found[2] == "-" else unit.plural
    rate = f" per {_RATES[found[4]]}" if found[4] else ""
    return [f"{number} {name}{rate}" for number in say_amount(found[1])]


@_reads(rf"({_AMOUNT}) ?°(?: ?([CFNSEW])\b)?")
def _degrees(found: re.Match[str]) -> Readings:
    scales = {"C": " Celsius", "F": " Fahrenheit", "N": " north", "S": " south", "E": " east", "W": " west"}
    name = "degree" if found[1] == "1" else "degrees"
    scale = scales.get(found[2], "")
    return [f"{number} {name}{end}" for end in (scale, "") for number in say_amount(found[1])]


@_reads(_AMOUNT)
def _number(found: re.Match[str]) -> Readings:
    digits, after = found[0], _after(found)
    amounts = say_amount(digits)
    if not re.fullmatch(r"[1-9]\d{2,3}", digits):
        return amounts
    following = re.match(r" (\w+)", after)
    is_era = bool(re.match(r" ?(B\.?C|A\.?D|CE)", after)) or _before(found) in ("AD", "year")
    is_count = not is_era and following is not None and following[1].lower() in units()
    is_year = is_era or (len(digits) == 4 and int(digits) < 2100 and not is_count)
    if is_year or _before(found) in listed("numbered makes"):
        return say_year(digits) + amounts[:2]
    return amounts + say_year(digits) + [say_digits(digits)] * (len(digits) == 3)


@_reads(r"(?<![^\s(])-(?=[$£€]?\.?\d)")
def _minus(found: re.Match[str]) -> Readings:
    return ["minus", "negative"]


@_reads(r"(?<=\d)-(?=\d)")
def _range(found: re.Match[str]) -> Readings:
    is_span = re.search(r"\d{3}$", found.string[: found.start()])
    return ["to", ""] if is_span else ["", "to"]


@_reads(r"\bWW ?(II|I|2|1)\b")
def _world_war(found: re.Match[str]) -> Readings:
    number = str(roman_value(found[1].lower()) or found[1])
    return [f"World War {say_amount(number)[0]}", f"the {say_ordinal(number)[0]} World War"]


@_reads(r"\b[IVXLCDM]+\b(?!-\w)")
def _roman(found: re.Match[str]) -> Readings:
    numeral, name, after = found[0], _before(found), _after(found)
    number = str(roman_value(numeral.lower()))
    is_letter = len(numeral) == 1
    is_initial = is_letter and re.match(r"\. [A-Z]\w*\b(?<!Who)(?<!What)(?<!Which)", after) and numeral != "I"
    if re.search("(?i)roman numeral", found.string) or number == "0":
        return [] if is_letter or number == "0" else [" ".join(numeral)]
    is_pronoun = numeral == "I" and re.match(
        r"'(m|d|ll|ve)\b| (am|think|heard|have|can|could|will|said)\b", after
    )
    if is_initial or is_pronoun or (is_letter and numeral not in "IVX"):
        return []
    cardinal, ordinal = say_amount(number)[0], say_ordinal(number)[0]
    if name.lower() in listed("numbered things") and (name[0].isupper() or numeral != "I"):
        return [cardinal.title() if name[0].isupper() else cardinal]
    if name[:1].isupper() and anyascii(name).lower() in listed("regnal names") and int(number) < 40:
        return [f"the {ordinal.title()}", cardinal]
    if is_letter or numeral.lower() in listed("not numerals") or set(numeral) - set("IVXL"):
        return []
    return [cardinal.title(), f"the {ordinal}"] if name[:1].isupper() else [" ".join(numeral), cardinal]


@_reads(r"\bSt\b\.?")
def _saint_or_street(found: re.Match[str]) -> Readings:
    is_street = _before(found)[:1].isalnum() and not re.match(r" [A-Z]", _after(found))
    return [("Street" if is_street else "Saint") + _full_stop(found)]


@_reads(rf"\b((?i:{'|'.join(_SHORTENED)}))\b\.?")
def _abbreviation(found: re.Match[str]) -> Readings:
    full = _SHORTENED[found[1].lower()]
    if found[1].isupper() or (full == "avenue" and re.match(r" [A-Z]", _after(found))):
        return []
    readings = [(full.title() if found[1][0].isupper() else full) + _full_stop(found)]
    return [found[1] + _full_stop(found), *readings] if full == "incorporated" else readings


@_reads(r"\bNo\.(?= ?\d)|#(?=\d)")
def _numero(found: re.Match[str]) -> Readings:
    return ["number"]


@_reads(r"\b(?:e\.g|i\.e)\.")
def _latin(found: re.Match[str]) -> Readings:
    return ["for example" if found[0] == "e.g." else "that is"]


@_reads(r"\b(?:[A-Z]\. ?){2,}|(?<=[a-z] )[A-Z]\. (?=[A-Z][a-z]+)(?!Wh|How)")
def _initials(found: re.Match[str]) -> Readings:
    """Without their stops, at which a voice pauses. A needs its stop, or it is read as the article."""
    if "A" in found[0]:
        return []
    return [" ".join(re.findall("[A-Z]", found[0])) + _full_stop(found) + " " * found[0].endswith(" ")]


@_reads(r"[&%°+♯♭=÷]|(?<=\w)\*(?=\w)|(?<= )\*(?= )|(?<=\b[A-G])#")
def _symbol(found: re.Match[str]) -> Readings:
    return [SYMBOLS[found[0]]]
