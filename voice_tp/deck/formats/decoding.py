"""From bytes to text, whatever saved them."""

import codecs
import re

from voice_tp.deck.entry import Place, Problem
from voice_tp.deck.plain_text import quoted
from voice_tp.errors import UserError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Windows, old Macs and DOS write for English and its neighbours, likeliest first.
_WESTERN = ("cp1252", "mac_roman", "cp850", "cp1250")
_SAMPLE = 100_000
_CONTROLS = re.compile(rb"[\x00-\x08\x0e-\x1a]")
_FOREIGN = re.compile(r"[^\x00-\x7f]")
_FOLLOWS_WORDS = "\u2019\u201d\u2013\u2014…°²³®™»\xa0\xb4"
_PRECEDES_WORDS = "\u2018\u201c\u2019\u2013\u2014…£€¥«¿¡°µ\xa0\xb4"


def decode(data: bytes, place: Place) -> tuple[str, list[Problem]]:
    """The text with its line ends made "\\n", and a warning if the encoding had to be guessed."""
    if wide := _wide_encoding(data):
        return _tidy(data.decode(wide, errors="replace")), []
    head = data[:4096]
    if len(_CONTROLS.findall(head)) > max(4, len(head) // 20):
        raise UserError(f"{place} is not text or an xlsx workbook. Save it as CSV or xlsx.")
    try:
        return _tidy(data.decode("utf-8")), []
    except UnicodeDecodeError:
        return _decode_legacy(data.removeprefix(codecs.BOM_UTF8), place)


def _tidy(text: str) -> str:
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\x00")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    for zeros, letters, encoding in ((1, 0, "utf-16-le"), (0, 1, "utf-16-be")):
        half = data[zeros:1000:2]
        if half.count(0) > len(half) / 2 and data[letters:1000:2].count(0) < len(half) / 10:
            return encoding
    return None


def _decode_legacy(data: bytes, place: Place) -> tuple[str, list[Problem]]:
    """Goes line by line, because a file edited on two systems is UTF-8 in part."""
    lines = data.splitlines()
    legacy = [number for number, line in enumerate(lines) if not line.isascii() and not _is_utf8(line)]
    encoding = _guess(b"\n".join(lines[number] for number in legacy)[:_SAMPLE])
    is_legacy = set(legacy) if encoding in _WESTERN else range(len(lines))
    texts = [
        line.decode(encoding if number in is_legacy else "utf-8", errors="replace")
        for number, line in enumerate(lines)
    ]
    words = texts[legacy[0]].replace(",", " ").split()
    example = quoted(next((word for word in words if not word.isascii()), ""))
    cause = f"not UTF-8, so read as {encoding}; if {example} looks wrong, save the file as UTF-8"
    return _tidy("\n".join(texts)), [Problem(place.at(legacy[0] + 1), cause)]


def _is_utf8(line: bytes) -> bool:
    try:
        line.decode("utf-8")
    except UnicodeDecodeError:
        return False
    return True


def _guess(sample: bytes) -> str:
    """Detectors are unreliable on English with a few accents, so they get only what is not that."""
    if not re.search(rb"[\x80-\xff]{4}|(?:[\x81-\x9f][\x40-\x7e]){3}", sample):
        return min(_WESTERN, key=lambda encoding: _oddities(sample.decode(encoding, errors="replace")))
    import charset_normalizer

    eastern = ["cp1251", "cp932", "gb18030", "cp949", "big5", "cp1253", "cp1255", "cp1256", "koi8_r"]
    match = charset_normalizer.from_bytes(sample, cp_isolation=["cp1252", *eastern]).best()
    return match.encoding if match else _WESTERN[0]


def _oddities(text: str) -> int:
    """Counts characters that make no sense where they stand, like the capital in "cafŽ"."""
    count = 0
    text = f" {text} "
    for found in _FOREIGN.finditer(text):
        before, char, after = text[found.start() - 1], found[0], text[found.end()]
        if char.isalpha():
            count += char.isupper() and before.islower()
        else:
            count += (
                char == "\ufffd"
                or (before.isalpha() and char not in _FOLLOWS_WORDS)
                or (after.isalpha() and char not in _PRECEDES_WORDS)
            )
    return count
