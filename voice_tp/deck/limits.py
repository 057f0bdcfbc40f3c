"""How much is read before a file is refused."""

from voice_tp.errors import UserError

MAX_QUESTIONS = 200_000
MAX_FILE_MB = 64
MAX_UNPACKED_MB = 200  # all the parts of a workbook
MAX_TEXT = 2_000  # characters in a question or an answer, markup included
MAX_LIST = 50  # alternatives or decoys on a card
MAX_PARTS = 30  # values in JSON or YAML for each question of the limit
MAX_COLUMNS = 100
MB = 1_000_000


def check_count(count: int, file: str) -> None:
    if count > MAX_QUESTIONS:
        raise UserError(f"{file} has more than the limit of {MAX_QUESTIONS:,} questions or rows. Split it.")
