"""Inviting imported members, as fast as there is room for bulk mail."""

from dataclasses import replace

from pbm._accounts import imported
from pbm._accounts.imported import Invitation
from pbm._accounts.users import User
from pbm._home import Home
from pbm._mail.outbound import greetings, letters, quota
from pbm._mail.outbound.drafts import notice
from pbm._matches import on_offer
from pbm._prompts.kinds import AskName
from pbm._views.blocks import buttons
from pbm.boards._registry import key_of

_AT_ONCE = 20


def send_due(home: Home) -> bool:
    """Write the next few. False if none is due, or there is no room for one today."""
    if not (home.settings.has_mail and imported.due(home, 1) and quota.bulk_to_write(home, 1)):
        return False
    with home.db.transaction():
        for user in imported.due(home, quota.bulk_to_write(home, _AT_ONCE)):
            imported.note(home, user, Invitation.SENT if user.is_active else Invitation.NONE)
            if user.is_active:
                _invite(home, user)
    return True


def _invite(home: Home, user: User) -> None:
    """Tell somebody from the club's spreadsheet of the account that was made for them."""
    game = on_offer.first_game(home)
    draft = notice(
        f"Invitation to play{greetings.of_club(home, ' at {}')}",
        f"{greetings.club_name(home) or 'Your club'} plays board games by mail, a move whenever it "
        f"suits you, and has made you an account. Your name there is {user.name}.",
        *greetings.own_words(home),
        f'Reply "play" for a first board: {game.title}, against the server\'s own player. You '
        "move by replying. You need no password, and other players never see your address.",
        buttons(("Play a first game", "play"), ("How it works", "help")),
        'If you would rather not take part, reply "stop", and your address is erased.',
    )
    letters.tell(home, user, replace(draft, prompt=AskName(key_of(game)), bulk=True))
