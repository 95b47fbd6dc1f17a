"""Banners, disclaimers and footers, and where a text stands against the quote."""

import random

import pytest

from pbm._views.quote_markers import REFUSAL_OPENING
from tests.mail.format.samples import BOARD, marked, read
from tests.mail.format.test_quotes import ATTRIBUTIONS, COMMENTS, HEADER_BLOCKS, MOVES
from tests.mail.format.test_signatures import ALICE, QUOTE, SIGNATURES
from tests.support.cases import for_each

BANNERS = [
    "CAUTION: This email originated from outside of the organization. Do not click\n"
    "links or open attachments unless you recognize the sender and know the content\nis safe.",
    "You don't often get email from a@example.org. Learn why this is important<https://x.example>",
    "ACHTUNG: Diese Nachricht stammt von einem externen Absender.",
    "[EXTERNAL EMAIL]",
    "Data Classification: Company Confidential",
    "Example Ltd - Internal Use Only",
    "External email: think before you click.",
    "Protective marking: none",
    "*** This message is from an external source. Use caution. ***",
    "OFFICIAL-SENSITIVE",
    "XqBannerStart\nHeads up\n\nWe are not sure about this one.\nXqBannerEnd",
    "**********\nWARNING: external sender\n**********",
]
NOTICES = [
    "This e-mail and any files with it are confidential and intended solely for\n"
    "the addressee. If you have it in error, please notify the sender.",
    "________\nLEGAL NOTICE\n\nThe contents are privileged. Unauthorised use by any other than\n"
    "the intended recipient is prohibited.\n\nExample Ltd, 1 Sample Street",
    "Diese E-Mail enthält vertrauliche Informationen. Wenn Sie nicht der richtige\n"
    "Adressat sind, vernichten Sie diese E-Mail.",
    "Example Ltd is registered in England, number 01234567.",
    "This message has been scanned for viruses by the Example gateway.",
    "Opinions expressed are those of the sender, and not necessarily ours.",
    "Virus-free. www.example.org",
    "Sensitivity: Internal",
]


@pytest.mark.parametrize("banner", BANNERS)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("written", ["e5-1\nTea?", "resign"])
def test_a_banner_is_stepped_over(banner, gap, written):
    assert read(f"{banner}{gap}{written}\n\n{QUOTE}").text == written


def test_a_classification_above_and_below():
    assert read(f"UNOFFICIAL\n\ne5-1\n\nUNOFFICIAL\n\n{QUOTE}").text == "e5-1"


def test_a_strangers_mail_with_an_unsubscribe_link_is_suspect():
    assert read("Hello", list_unsubscribe="<https://example.org/u>").suspect == (
        "it may be a newsletter"
    )


@pytest.mark.parametrize(
    "words",
    [
        "WARNING: do not play this yet",
        "Warning: I am outside all week, with no mail",
        "Attention please, is this legal?",
        "Classification: is hard. Would this work?",
    ],
)
def test_words_above_a_move_stay_above_it(words):
    assert read(f"{words}\n\ne5-1").text == f"{words}\n\ne5-1"


@pytest.mark.parametrize("notice", NOTICES)
def test_a_notice_is_left_out_wherever_it_stands(notice):
    assert read(f"e5-1\nTea?\n\n{notice}\n\n{QUOTE}").text == "e5-1\nTea?"
    assert read(f"e5-1\n{notice}").text == "e5-1"
    assert read(f"{QUOTE}\ne5-1\n\n{notice}").text == "e5-1"
    assert read(f"e5-1\n\n> a trimmed quote\n\n{notice}").text == "e5-1"
    assert read(f"{QUOTE}\n{notice}").text == ""


@pytest.mark.parametrize(
    "words",
    [
        "This message is confidential, so not a word to Carol",
        "I sent this message by mistake, delete it, it was confidential",
        "Scanned the board twice, like a virus checker",
        "General",
    ],
)
def test_a_players_own_warnings_are_kept(words):
    assert read(f"e5-1\n\n{words}\n\n{QUOTE}").text == f"e5-1\n\n{words}"
    assert read(words).text == words


def test_a_comment_just_above_a_notice_is_kept():
    written = "e5-1\nThat was a very fine move, and the reply took three days to find"
    assert read(f"{written}\n{NOTICES[0]}").text == written


@pytest.mark.parametrize("quote", [QUOTE, f"{HEADER_BLOCKS[1]}\n\n{BOARD}"])
def test_below_the_whole_letter_a_top_poster_writes_only_an_aside(quote):
    footer = "Ystyriwch yr amgylchedd.\nCroesawn ohebiaeth yn Gymraeg."
    assert read(f"e5-1\n\n{quote}\n{footer}").text == "e5-1"
    assert read(f"e5-1\n\n{quote}\nExample Ltd, Sampletown").text == "e5-1"
    for aside in ("PS the club meets on Friday", "Good luck!", "Happy birthday.\nAlice"):
        assert read(f"e5-1\n\n{quote}\n{aside}").text == f"e5-1\n\n{aside}"
    assert read(f"Hello Bob,\n\n{quote}\nresign").text == "Hello Bob,\n\nresign"
    assert read(f"Here goes\n\n{quote}\ne5-1").text == "Here goes\n\ne5-1"


def test_whether_the_text_is_below_the_quote():
    assert read(f"{QUOTE}\ne5-1").below_quote
    assert read(f"{BANNERS[0]}\n\nSent from my iPhone\n\n{QUOTE}\nsome words").below_quote
    assert not read(f"e5-1\n{QUOTE}\nP.S. Tea?").below_quote
    assert not read(QUOTE).below_quote


@for_each("seed", range(150))
def test_any_mix_of_additions_leaves_what_was_written(seed):
    rng = random.Random(seed)

    # These would rightly be taken to introduce what stands below them.
    comments = [words for words in COMMENTS if words != REFUSAL_OPENING and words[-1] != ":"]

    def perhaps(choices):
        return rng.choice(["", rng.choice(choices)])

    written = f"{rng.choice(MOVES)}\n{perhaps(comments)}".strip()
    quote = f"{rng.choice(ATTRIBUTIONS + HEADER_BLOCKS)}\n{marked(BOARD, rng.choice(['> ', '']))}"
    signed = [written, perhaps(SIGNATURES)]
    middle = rng.choice([[*signed, perhaps(NOTICES), quote], [quote, *signed]])
    body = "\n\n".join([perhaps(BANNERS), *middle, perhaps(NOTICES)])
    assert read(body, from_=ALICE).text == written
