import pytest

from voice_tp.judge.answers import judge
from voice_tp.judge.sounds import sound_alike
from voice_tp.judge.spoken import spoken_answer, spoken_form, ways_to_say
from voice_tp.judge.verdict import Card, Verdict


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("In 1815, 1,815 men fell.", "In eighteen fifteen, one thousand eight hundred and fifteen men fell."),
        ("1905, 2007 or 2016?", "nineteen oh five, two thousand and seven or twenty sixteen?"),
        ("1500 metres", "one thousand five hundred metres"),
        ("the 1960s and the '80s", "the nineteen sixties and the eighties"),
        ("1939\u20131945", "nineteen thirty-nine to nineteen forty-five"),
        ("the 21st century", "the twenty-first century"),
        ("July 14 or 4 July", "July fourteenth or the fourth of July"),
        ("at 7:05 pm", "at seven oh five P M"),
        ("Henry VIII and Elizabeth I's ships", "Henry the Eighth and Elizabeth the First's ships"),
        ("World War II, Rocky IV", "World War Two, Rocky Four"),
        ("Did I give Malcolm X vitamin C?", "Did I give Malcolm X vitamin C?"),
        ("Sorry John I heard nothing.", "Sorry John I heard nothing."),
        ("What is XIV in Roman numerals?", "What is X I V in Roman numerals?"),
        ("$1, £2.5m or €3.50", "one dollar, two point five million pounds or three euros fifty"),
        ("50% at -40°C", "fifty percent at minus forty degrees Celsius"),
        ("1 kg, 5 km, 8 km/s", "one kilogram, five kilometres, eight kilometres per second"),
        ("2/3, 9¾, 24/7", "two thirds, nine and three quarters, twenty-four seven"),
        ("Dr. Lee & Mr Fox saw Mt. Etna", "Doctor Lee and Mister Fox saw Mount Etna"),
        ("St. Paul's is not on Baker St.", "Saint Paul's is not on Baker Street."),
        ("Ave Maria on Fifth Ave.", "Ave Maria on Fifth Avenue."),
        ("J. K. Rowling, A. A. Milne", "J K Rowling, A. A. Milne"),
        ("10², 2^10, 10⁻³", "ten squared, two to the power of ten, ten to the power of minus three"),
        ("H2O", "H two O"),
        ("Gone with the ___ or ----?", "Gone with the blank or blank?"),
        ('a [[b]] <break time="9s"/> c\x1b[31m\x00d\u202e', "a b c d"),
    ],
)
def test_spoken_form(text, spoken):
    assert spoken_form(text) == spoken
    assert spoken_form(spoken) == spoken


@pytest.mark.parametrize(
    ("answer", "spoken"),
    [
        ("Titan (a moon)", "Titan"),
        ("George III [of Britain]", "George the Third"),
        ("(Untitled)", "(Untitled)"),
    ],
)
def test_spoken_answer_drops_notes(answer, spoken):
    assert spoken_answer(answer) == spoken


@pytest.mark.parametrize(
    ("answer", "ways"),
    [
        ("1912", ["nineteen twelve"]),
        ("305", ["three hundred and five", "three hundred five", "three oh five"]),
        ("May 9", ["may ninth", "the ninth of may"]),
        ("The 1920s", ["the nineteen twenties", "the twenties"]),
        ("Louis XIV", ["louis the fourteenth"]),
        ("C. S. Lewis", ["c s lewis"]),
        ("BBC", ["b b c"]),
        ("NATO", ["nato"]),
        ("Łódź (city)", ["lodz"]),
        ("1/2", ["one half", "a half"]),
        ("-5", ["minus five", "negative five"]),
        ("2.5 kg", ["two point five kilograms", "two and a half kilograms"]),
    ],
)
def test_ways_to_say_are_the_usual_ones_and_all_right(answer, ways):
    said = ways_to_say(answer)
    assert said[0] == ways[0]
    assert set(ways) <= set(said)
    assert {judge(Card("What is it?", (answer,)), way).verdict for way in said} == {Verdict.RIGHT}


@pytest.mark.parametrize(
    ("first", "second", "alike"),
    [
        ("Shawn", "Sean", True),
        ("knight", "night", True),
        ("Austria", "Australia", False),
        ("Xqz", "Zqx", False),
    ],
)
def test_sound_alike(first, second, alike):
    assert sound_alike(first, second) is alike
