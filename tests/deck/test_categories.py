import pytest

from voice_tp.deck.categories import arrange, check_changes, remap
from voice_tp.deck.loading import load_deck, read_deck
from voice_tp.deck.question import STANDARD_CATEGORIES
from voice_tp.errors import UserError

OWN = ["Holidays", "Pets", "Films", "Music", "History", "Grandma"]


@pytest.fixture
def cards(write):
    def cards(categories):
        rows = "".join(f"{category},Who is {n}?,Ann\n" for n, category in enumerate(categories))
        return read_deck(write(f"category,question,answer\n{rows}")).cards

    return cards


def colours(deck):
    return " ".join(question.colour.word for question in deck.questions)


@pytest.mark.parametrize(
    ("categories", "expected"),
    [
        (["sport and leisure", "ART", "Science.", "Geografy", "Brown"], "orange purple green blue purple"),
        (["G", "E", "H", "AL", "SN", "SL"], "blue pink yellow purple green orange"),
        (["G", "B", "O", "Y"], "green blue orange yellow"),
        (["6", "1", "3"], "orange blue yellow"),
        (
            ["Entertainment: Books", "Entertainment: Video Games", "Board games", "Birds"],
            "purple pink orange green",
        ),
        (["Family"] * 6, "blue pink yellow purple green orange"),
    ],
)
def test_categories_find_their_colour(cards, categories, expected):
    deck = arrange(cards(categories)).deck
    assert (colours(deck), deck.categories) == (expected, STANDARD_CATEGORIES)


def test_without_a_category_the_section_the_file_name_or_the_wording_decides(write):
    text = "question,answer\nWhich planet is red?,Mars\nHistory\nWho came first?,Ann\n"
    assert colours(load_deck(write(text))) == "green yellow"
    assert colours(load_deck(write(text, "football.csv"))) == "orange yellow"


def test_six_names_of_its_own_take_a_colour_each(cards):
    deck = arrange(cards(OWN)).deck
    assert [deck.categories[question.colour] for question in deck.questions] == OWN
    assert deck.categories[1:3] == ("Films", "History")


def test_in_a_mix_own_names_go_by_subject(cards):
    deck = arrange(cards(OWN), own_names=False).deck
    assert deck.categories == STANDARD_CATEGORIES
    assert colours(deck).split()[2:5] == ["pink", "pink", "yellow"]


def test_a_colour_column_places_own_names(write):
    board = ["orange", "green", "purple", "yellow", "pink", "blue"]
    names = ["Holidays", "Pets", "Films", "Music", "Cousins", "Grandma"]
    rows = "".join(f"{name},{colour},Who {name}?,Ann\n" for name, colour in zip(names, board, strict=True))
    assert load_deck(write(f"category,colour,question,answer\n{rows}")).categories == tuple(reversed(names))


def test_the_mapping_and_doubtful_initials_are_shown(cards):
    arrangement = arrange(cards(["History", "Birds", "Birds", "S"]))
    assert arrangement.mapping == [
        '"Birds" (2) -> Science & Nature (green)',
        '"S" (1) -> Science & Nature (green)',
    ]
    assert 'line 5: "S" could be Science or Sports' in str(arrangement.problems[0])


def test_the_mapping_can_be_changed(cards):
    changed = remap(cards(["Birds", "Films", "X", "Y"]), {"birds": "Sport", "X": "Poems", "*": "blue"})
    assert colours(arrange(changed).deck) == "orange blue purple blue"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Fish", "green", 'no category "Fish"'),
        ("Birds", "grean", "not a colour"),
        ("*", "Red", "not a colour"),
    ],
)
def test_a_slip_in_a_mapping_is_refused(cards, old, new, message):
    with pytest.raises(UserError, match=message):
        check_changes(cards(["Birds"]), {old: new})


def test_a_mapping_takes_the_names_that_are_shown(cards):
    changes, deck = {"no category": "orange", "Birds": "Greek"}, cards(["", "Birds"])
    check_changes(deck, changes)
    unnamed, renamed = remap(deck, changes)
    assert (unnamed.question.colour.word, renamed.category) == ("orange", "Greek")
