import openpyxl
import pytest

from voice_tp.deck.loading import read_deck


@pytest.fixture
def write(tmp_path):
    def write(content, name="deck.csv"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def write_workbook(tmp_path):
    """Each keyword is a sheet's rows. A cell may be a pair: its value and its number format."""

    def write(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for number, row in enumerate(rows, 1):
                for column, value in enumerate(row, 1):
                    cell = sheet.cell(number, column, value[0] if isinstance(value, tuple) else value)
                    if isinstance(value, tuple):
                        cell.number_format = value[1]
        book.save(tmp_path / "deck.xlsx")
        return tmp_path / "deck.xlsx"

    return write


@pytest.fixture
def pairs():
    """A file's questions, each followed by its answers."""
    return lambda path: [(card.question.text, *card.question.answers) for card in read_deck(path).cards]


@pytest.fixture
def problems():
    """A file's problems as the user reads them, without the folder."""
    return lambda path: [str(p).replace(f"{path.parent}/", "") for p in read_deck(path).problems]
