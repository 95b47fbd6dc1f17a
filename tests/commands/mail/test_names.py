"""Answers to "what name would you like?". The cases are model-written and model-labelled."""

from random import Random

import pytest

from pbm._accounts.userids import as_userid
from pbm._mail.format.model import Mail
from pbm.commands._mail.newcomers.names import Name, Said, read_answer
from tests.support.cases import for_each

MEANT = {
    "Tom": "Tom",
    "tom": "tom",
    " TOM. ": "TOM",
    '"Tom"': "Tom",
    "*Tom* 🙂": "Tom",
    "Tom please": "Tom",
    "Tom, thanks!": "Tom",
    "Tom is fine": "Tom",
    "Yes, Tom": "Tom",
    "just Tom": "Tom",
    "I'm Tom, thanks": "Tom",
    "I\u2019m Tom. Looking forward to playing!": "Tom",
    "Hi, it's Tom": "Tom",
    "My name is Tom": "Tom",
    "Name: Tom": "Tom",
    "username: tom_b": "tom_b",
    "call me tom_b": "tom_b",
    "You can call me Tom": "Tom",
    "I'd like to be called Tom, please": "Tom",
    "I'd like tom99": "tom99",
    "How about Tom?": "Tom",
    "No, call me Tom": "Tom",
    "My name is Thomas but call me Tom": "Tom",
    "Call me Tom. I have never played before, is it hard?": "Tom",
    "register tom": "tom",
    "Hi,\n\nTom\n\nThanks": "Tom",
    "Hello Alice,\nTom": "Tom",
    "Thanks for the invite!\nTom": "Tom",
    "Thanks Alice! I'm Tom": "Tom",
    "wizard\n\nBest regards,\nThomas Brown": "wizard",
    "tom_b\n\nWhich game is the easiest?": "tom_b",
    "Ich bin Tom": "Tom",
    "Bonjour, je m'appelle Luc": "Luc",
    "Zoë": "Zoë",
}
NOT_MEANT = [
    *["Nevermind", "Acknowledged", "Gotcha", "I am British", "Undo", "Amazing!", "Understood"],
    *["", "?", "👍", "Thanks", "Thanks!", "thank you", "Cool", "Hmm", "What?", "Why", "Later"],
    *["Danke", "Interesting", "Octex", "password", "test", "Maybe later", "Who is this?"],
    *["Hi Alice", "Thanks, Ali!", "Ali,\n\nthanks for asking", "Tom?", "Tom or Tim", "Not Tom"],
    *["Don't call me Tom", "Call me later", "Call me on 555 0134", "call me Tom or Tim"],
    *["That is splendid", "I'm confused", "I'm flattered", "I am away until June.", "I'm Out"],
    *["I am away until June.\nThomas", "Who are you?\n\nThomas", "No thanks\nThomas"],
    "Hi, this is Thomas. I am out of the office until Monday.",
    "Hello, my name is Sarah. Your ticket has been received.",
    "Abwesend\n\nIch bin bis zum 3. Mai nicht im Büro.",
    "Ticket4711 has been opened for your request.",
    *["Tom Smith", "tom hunter2", "Is Tom taken?", "e5x/", "c3-3", "Sent from my iPhone"],
]


def read(text, proposed="", sender_name="Thomas Brown"):
    mail = Mail(sender="tb@example.org", sender_name=sender_name, text=text)
    return read_answer(mail, proposed)


@for_each(("text", "name"), MEANT.items())
def test_a_name_in_the_writers_own_words(text, name):
    assert read(text) == Name(name, sure=True)


@for_each("text", NOT_MEANT)
def test_anything_less_is_at_most_a_guess(text):
    said = read(text)
    assert not (isinstance(said, Name) and said.sure)


@for_each(
    ("text", "said"),
    [
        ("Yes", Said.YES),
        ("Hi,\nyes please!\n\nThomas", Said.YES),
        ("That's fine, thanks", Said.YES),
        ("zoe", Said.YES),
        ("OK, Tim", Name("Tim", sure=True)),
        ("Yes, but call me Tim", Name("Tim", sure=True)),
        ("Thanks", Said.UNCLEAR),
        ("Good morning,\nI am away.", Said.UNCLEAR),
        ("No idea", Said.UNCLEAR),
        ("no thanks\nThomas", Said.NO),
        ("Sorry, not interested", Said.NO),
        ("Please stop mailing me", Said.STOP),
        ("UNSUBSCRIBE", Said.STOP),
    ],
)
def test_answers_to_a_proposed_name(text, said):
    assert read(text, "Zoe") == said


@pytest.mark.parametrize("text", ["Go ahead", "Of course!", "That's right", "Yes, go ahead"])
def test_no_word_of_a_yes_is_taken_for_a_name(text):
    assert read(text) is Said.YES


@for_each(
    "text",
    [
        *["Sorry, not this time", "Not this time, Alice", "Not for me, thanks", "I'd rather not"],
        *["Thanks, but no", "Maybe another time", "I'll pass", "Sorry, too busy at the moment"],
        *["I'm afraid I can't", "No, I don't have the time", "Not my cup of tea", "Not today!"],
        *["Hi Alice,\nsorry, not this week. I have exams.\nThomas", "Sorry Alice, not this time"],
    ],
)
def test_a_refusal_in_the_writers_own_words(text):
    assert read(text) is Said.NO


@for_each(
    "text",
    [
        *["Can't wait!", "Why not!", "No problem", "Not sure", "Sorry, I don't understand"],
        *["I can't think of a name", "Not this week, but next", "Sorry for the delay. Tom"],
        *["Yes, but not today", "No, Tom", "Sorry, no, Tom", "Another time?", "No password?"],
        *["I don't play much. I'm Tom", "Not today, but call me Tom"],
    ],
)
def test_a_negation_alone_declines_nothing(text):
    assert read(text) not in (Said.NO, Said.STOP)


@pytest.mark.parametrize("text", ["Anna Smith", "My name is Anna Smith", "Hi, I'm Anna Smith."])
def test_the_first_of_a_full_name_is_proposed(text):
    assert read(text) == Name("Anna", sure=False)


def test_an_ordinary_word_is_a_name_if_it_is_the_senders():
    assert read("Will", sender_name="Will Turner") == Name("Will", sure=True)
    assert read("Alfred", sender_name="Alfred Turner") == Name("Alfred", sure=True)
    assert read("Will") == Said.UNCLEAR
    assert read("call me Happy Jack") != Name("Jack", sure=True)
    assert read("call me Lost") == Name("Lost", sure=False)


@pytest.mark.parametrize(
    ("name", "userid"),
    [
        ("Zoë", "Zoe"),
        ("Søren", "Soren"),
        ("Jean-Luc", "Jean_Luc"),
        ("O'Neil", "ONeil"),
        ("Иван", ""),
    ],
)
def test_the_nearest_userid(name, userid):
    assert as_userid(name) == userid


def test_a_name_is_always_a_word_of_the_reply():
    rng = Random(1)
    pieces = " ".join([*MEANT, *NOT_MEANT]).split(" ") + list("\n,.?(_")
    names = 0
    for _ in range(2000):
        text = " ".join(rng.choices(pieces, k=rng.randint(0, 6)))
        if isinstance(said := read(text), Name):
            assert said.text in text.replace("\u2019", "'")
            names += 1
    assert names > 100
