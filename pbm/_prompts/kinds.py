"""The kinds of prompt. Those that a plain yes answers stand beside their requests instead."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, replace
from typing import ClassVar

from pbm._frozen import frozen

#: In place of a player's id in a Conversation.
MODERATORS = 0
#: Rows are stored under these names and their fields' names, so neither may change.
KINDS: dict[str, type["Prompt"]] = {}


@frozen
class Prompt:
    kind: ClassVar[str]
    #: How long it is kept: by default a day longer than a token stands for the password.
    days: ClassVar[int] = 31
    #: A yes to it may be beyond undoing, so a later mail from its reader overtakes that yes.
    may_be_final: ClassVar[bool] = False
    #: A reply whose terse Subject is nearly a command is taken for that command, mistyped.
    heeds_subject: ClassVar[bool] = False
    #: A reply that holds no command is read as any other mail.
    asks_nothing: ClassVar[bool] = False

    def __init_subclass__(cls, kind: str = "") -> None:
        if kind:
            cls.kind, KINDS[kind] = kind, cls

    @property
    def in_token(self) -> str | None:
        """The key for the token, if it holds the whole prompt, which then needs no row."""
        return None

    def settled(self) -> "Prompt":
        """What is left of it once its reader has moved or spoken: no question, and no words."""
        return self

    def after_refusal(self, fresh: bool) -> "Prompt | None":
        """For the refusal of a reply. `fresh`: the reply's token still stands for the password."""
        return None


@frozen
class Notice(Prompt):
    """The letter showed no board and asked nothing."""

    in_token = ""
    heeds_subject = asks_nothing = True


@frozen
class Broadcast(Notice):
    in_token = "00000001"


@frozen
class WatchedBoard(Notice):
    in_token = "00000002"


@frozen
class Announcement(Notice):
    in_token = "00000003"


@frozen
class AboutBoard(Prompt):
    heeds_subject = True

    #: What `tokens.board_mark` gave when its reader last saw the board.
    seen: str


@frozen
class ShownBoard(AboutBoard):
    @property
    def in_token(self) -> str:
        return self.seen


@frozen
class BoardInfo(AboutBoard, kind="board info"):
    """A letter about a board that shows none, such as its list of moves."""


@frozen
class ConfirmMove(AboutBoard, kind="confirm move"):
    """Words for a board, held until their writer says what they meant."""

    may_be_final = True

    #: What "chat" passes on.
    words: str = ""
    #: What "yes" plays, if the words named a move, and the words without it.
    move: str = ""
    comment: str = ""

    def settled(self) -> Prompt:
        return BoardInfo(self.seen)


@frozen
class ShownHint(AboutBoard, kind="hint"):
    move: str

    def settled(self) -> Prompt:
        return BoardInfo(self.seen)


@frozen
class Preview(AboutBoard, kind="preview"):
    #: The command that makes this preview again.
    command: str
    #: What "play" plays: the reader's first move in it, if they may make it now.
    move: str = ""


@frozen
class Waiting(Prompt, kind="waiting"):
    days = 90
    heeds_subject = asks_nothing = True

    #: Each match's id, with what `tokens.board_mark` gave, or "" if there was news but no board.
    states: Sequence[tuple[int, str]] = ()
    #: It was a daily mail that left out no board, so a reply with no fault needs no answer.
    quiet: bool = False


@frozen
class Conversation(Prompt, kind="conversation"):
    """Words in a reply are a message to this player."""

    heeds_subject = True

    other_id: int
    #: Held words, which "chat" passes on.
    words: str = ""

    def settled(self) -> Prompt:
        return replace(self, words="")


@frozen
class Alert(Prompt, kind="alert"):
    """A letter to the moderators."""

    may_be_final = True

    #: What a reply may do. See `_moderation/offered_actions.py`.
    actions: Sequence[str] = ()
    #: The action that "yes" stands for. If it ends in a colon, the reply is its reason.
    meant: str = ""
    #: What that action's own command asks first. The letter has asked it already.
    question: str = ""

    def after_refusal(self, fresh: bool) -> Prompt | None:
        return self if fresh else None


@frozen
class ModeratorMessage(Conversation, kind="moderator message"):
    """A message or a report to the moderators. Words in a reply are their answer."""

    may_be_final = True

    #: As in an Alert.
    actions: Sequence[str] = ()
    meant: str = ""
    question: str = ""

    def after_refusal(self, fresh: bool) -> Prompt | None:
        """Words in reply to a refusal must reach nobody."""
        return Alert(self.actions) if fresh else None


@frozen
class ConfirmCommand(Prompt, kind="confirm command"):
    """A moderator's command, held until they answer its question."""

    may_be_final = True

    words: Sequence[str]
    body: str
    question: str

    def after_refusal(self, fresh: bool) -> Prompt | None:
        return self if fresh else None


@frozen
class AskName(Prompt, kind="ask name"):
    """A welcome or an invitation. The token's seal stands for the address, so none is kept."""

    days = 90
    heeds_subject = True

    #: The key of the first board's game, if the newcomer has named one.
    game: str = ""
    #: The seat that an invitation offers.
    guest_id: int | None = None
    #: The name that "yes" agrees to.
    proposed: str = ""
    #: The letter asked whether its reader declines, so that is what "yes" does.
    declines: bool = False
    #: What is offered once there is an account: to invite this address, or to open a board.
    friend: str = ""
    wants_person: bool = False
    #: The key of the game whose last lesson the letter followed.
    learned: str = ""


@frozen
class TournamentLetter(Prompt, kind="tournament"):
    days = 366

    tournament_id: int
    #: It asks its reader to enter.
    invites: bool = False
    #: The player who asks for them as a partner.
    partner_id: int | None = None


@frozen
class AtTask(Prompt):
    """A lesson or a puzzle. Its reader needs no account."""

    days = 366

    _: KW_ONLY
    #: The reader's right moves so far.
    played: Sequence[str] = ()
    #: What "yes" plays, after a reply that was nearly a move.
    meant: str = ""


@frozen
class AtLesson(AtTask, kind="lesson"):
    """A member's latest one is also where they go on."""

    #: The game's key.
    game: str
    #: The lesson's, or "" after the last.
    key: str
    #: The seat of the invitation that led to the lessons.
    guest_id: int | None = None


@frozen
class AtPuzzle(AtTask, kind="puzzle"):
    #: The game's key.
    game: str
    number: int
    #: The letter only offers this puzzle, after the end of another.
    is_offer: bool = False
