"""Octrix's lessons. A right card is right whatever the others lay, so none is a guess."""

from pbm.boards.lessons import Answer, Lesson, Task, wins
from pbm.boards.octrix._game import Octrix


def _round(*hands: str, tricks: str = "") -> tuple[str, ...]:
    return "deal " + "/".join(hand.replace(" ", ",") for hand in hands), *tricks.split()


_HIGH = Lesson(
    "high",
    "Everyone lays at once",
    "Octrix is a card game for two to four, who take tricks to race to 88 points. The pack has "
    "32 cards: the ace, which is lowest, up to the 8, in four suits. Each round deals eight "
    "cards each, and any others are not used. Everyone can see every hand.\n\n"
    "All lay one card face down, in any suit, and may change it until the last is in. Then all "
    "are turned over. That is a trick. The first trick of a round is HIGH: the highest "
    "card takes it.\n\n"
    "A card is its rank and its suit's letter: `5D` is the 5 of diamonds.",
    Task(
        "Look at P2's hand. Lay a card that takes the trick whatever P2 has laid.",
        right=(Answer(("8D", "8S"), "P2 held nothing above a 7, so an 8 was sure to take it."),),
        wrong=(Answer(("AD",), "The ace is the lowest rank in Octrix, below the 2."),),
        otherwise="P2 held two 7s, and a 7 beats that card. Only an 8 is sure.",
        face_down=("7H",),
    ),
    Octrix,
    _round("AD 2C 3H 4S 5D 6C 8D 8S", "AH 2S 3C 4D 5S 5H 7C 7H"),
)

_SUITS = Lesson(
    "suits",
    "Suits break ties",
    "Of two cards of one rank, the suit decides. From lowest to highest they are clubs, "
    "diamonds, hearts and spades: C, D, H, S, as in the alphabet.\n\n"
    "So no trick is ever tied. `AC` is the lowest card of all, and `8S` the highest.",
    Task(
        "This trick is HIGH. Lay the card that is sure to take it.",
        right=(Answer(("7S",), "P2's best card was 7H, and spades are above hearts."),),
        wrong=(Answer(("7C", "7D"), "Clubs and diamonds are below hearts, so 7H beats that 7."),),
        otherwise="Rank counts first, and P2 held a 7. You need a higher 7.",
        face_down=("7H",),
    ),
    Octrix,
    _round("2D 3S 4C 5H 6D 7C 7D 7S", "AC AS 2H 3D 4H 5C 6S 7H"),
)

_LOW = Lesson(
    "low",
    "LOW tricks",
    "Some tricks are LOW: the lowest card takes them. The board always says which kind is "
    "next.\n\n"
    "The order of the cards stays the same, so now a lower rank wins, and then a lower suit. "
    "Small cards are worth keeping.",
    Task(
        "This trick is LOW. Lay the card that is sure to take it.",
        right=(Answer(("2C",), "P2's lowest card was 2D, and clubs are below diamonds."),),
        wrong=(Answer(("2S",), "Spades are the highest suit, so 2D is lower than 2S."),),
        otherwise="The lowest card takes this trick, and P2 held a 2.",
        face_down=("2D",),
    ),
    Octrix,
    _round("2C 2S 3D 4H 5C 6D 7S 8H", "2D 3C 4S 5H 6C 6H 7C 8C", tricks="8H 3C"),
)

_COLOURS = Lesson(
    "colours",
    "Colours decide the next trick",
    "Diamonds and hearts are red. Clubs and spades are black.\n\n"
    "After a trick, look at its highest and its lowest card. If they are the same colour, the "
    "next trick is HIGH. If one is red and one black, it is LOW.\n\n"
    "So even a card that loses can set up the next trick for you.",
    Task(
        "You cannot take this trick, but your cards would win a LOW one. Make the next trick LOW.",
        right=(
            Answer(
                ("4S", "AC", "2S", "3C"),
                "P2 held only red cards, so a black one was sure to make the next trick LOW.",
            ),
        ),
        otherwise="P2 held only red cards. Red with red keeps it HIGH, so lay a black one.",
        face_down=("5H",),
    ),
    Octrix,
    _round("AC AD 2H 2S 3C 3D 4H 4S", "5D 5H 6D 6H 7D 7H 8D 8H"),
)

_MORE_PLAYERS = Lesson(
    "more-players",
    "Three or four players",
    "With more players, only the highest and the lowest card of a trick decide the next one. "
    "The colours of the cards between them do not count.\n\n"
    "Here P2 holds high red cards, and P3 holds low black ones.",
    Task(
        "Make the next trick HIGH, whatever the others have laid.",
        right=(
            Answer(("8S",), "8S is the highest card, and the lowest is P3's. Both are black."),
            Answer(("AD",), "AD is the lowest card, and the highest is P2's. Both are red."),
        ),
        wrong=(Answer(("AC",), "AC is the lowest card and is black, but the highest is red."),),
        otherwise="Your card fell between the other two, so its colour did not count. Lay one "
        "that is sure to be the highest or the lowest.",
        face_down=("8H", "AS"),
    ),
    Octrix,
    _round("AC AD 2H 3D 4H 6C 7S 8S", "5D 5H 6D 6H 7D 7H 8D 8H", "AS 2C 2S 3C 3S 4C 4S 5C"),
    players=3,
)

_RUNS = Lesson(
    "runs",
    "Runs score",
    "A round has eight tricks, and the eighth plays itself. Tricks that you take in a row are "
    "a run, and each run scores its length times itself.\n\n"
    "Three tricks apart score 1 + 1 + 1 = 3. Three in a row score 3 x 3 = 9. You took tricks "
    "4 and 5, so three more would make a run of 25 points.",
    Task(
        "Take all of the last three tricks. Which card goes first?",
        right=(
            Answer(
                ("7H",),
                "Red with red keeps it HIGH, and you still hold 8S.",
                then=Task(
                    "Now take the last two.",
                    right=(
                        Answer(
                            ("8S",),
                            "Black with red made the last trick LOW, just right for your ace. "
                            "Your run of five scores 25, and trick 1 adds 1.",
                        ),
                    ),
                    otherwise="This trick was HIGH, so the ace lost it and ended your run.",
                    face_down=("6D",),
                ),
            ),
        ),
        wrong=(
            Answer(
                ("8S",),
                "8S takes this trick, but black with red turns the next one LOW. Your 7H then "
                "has no trick that it can take.",
            ),
        ),
        otherwise="This trick was HIGH, so the ace lost it and ended your run.",
        face_down=("5H",),
    ),
    Octrix,
    _round(
        "AC 2C 3C 7C 7H 8C 8D 8S",
        "2H 2S 3S 4D 5H 6D 6S 7S",
        tricks="8C 2S  2C 7S  3C 6S  8D 2H  7C 3S",
    ),
)

_BREAK_A_RUN = Lesson(
    "break-a-run",
    "Break their run",
    "A run grows fast: five tricks score 25, six 36, seven 49 and all eight 64. One trick of "
    "yours ends it, and their next run starts again from 1.\n\n"
    "P2 has taken the first five tricks, and is sure to take this one.",
    Task(
        "Lay a card that lets you take the next trick, and so end the run at six.",
        right=(
            Answer(
                ("AH",),
                "P2 held only black cards, so your red one turns it LOW. Either of your other "
                "cards will take trick 7, and P2's run stops at 36 points.",
            ),
        ),
        otherwise="Black with black keeps it HIGH. P2 will take trick 7 too, for 49 points.",
        face_down=("6C",),
    ),
    Octrix,
    _round(
        "AH 2C 2D 3C 3D 4H 4S 5C",
        "5H 6C 6D 6S 7D 7S 8C 8S",
        tricks="2C 6S  2D 5H  3D 6D  4H 7D  5C 8S",
    ),
)

_LOW_BLACKS, _HIGH_BLACKS = "AC AS 2C 2S 3C 3S 4C 4S", "5C 5S 6C 6S 7C 7S 8C 8S"
_THE_END = Lesson(
    "the-end",
    "The race to 88",
    "After each round, its points join your total and new hands are dealt. The game ends when "
    "a round leaves someone with 88 or more. The highest total wins. If it is tied, you play "
    "another round.\n\n"
    "Four may also play as two teams, the first and third against the others. Partners' tricks "
    "then form runs together.\n\n"
    "Here you both have 64 from earlier rounds. You took tricks 4, 5 and 6, and this one is LOW.",
    Task(
        "Win the game in this round.",
        right=(
            Answer(
                wins,
                "Black with red kept it LOW, so your 2D took the last trick too. A run of five "
                "is 25 points, and 64 + 25 = 89.",
            ),
        ),
        otherwise="Red with red made the last trick HIGH, and you lost it. A run of four is 16 "
        "points, and 64 + 16 = 80 is short of 88.",
        face_down=("5H",),
    ),
    Octrix,
    (
        *_round(_HIGH_BLACKS, _LOW_BLACKS, tricks="5C AC 5S AS 6C 2C 6S 2S 7C 3C 7S 3S 8C 4C"),
        *_round(_LOW_BLACKS, _HIGH_BLACKS, tricks="AC 5C AS 5S 2C 6C 2S 6S 3C 7C 3S 7S 4C 8C"),
        *_round(
            "AC 2D 2H 3S 4C 7C 8D 8S",
            "3D 4H 4S 5C 5H 6D 6S 7H",
            tricks="AC 5C  2H 7H  4C 6S  7C 4S  8D 3D  8S 4H",
        ),
    ),
)

LESSONS = (_HIGH, _SUITS, _LOW, _COLOURS, _MORE_PLAYERS, _RUNS, _BREAK_A_RUN, _THE_END)
