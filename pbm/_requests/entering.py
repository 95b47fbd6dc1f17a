"""Entering a tournament, withdrawing from it, and challenging on a ladder."""

from pbm._accounts.users import User
from pbm._mail.outbound import tournament_mail
from pbm._matches.match import Match
from pbm._requests.caller import Caller, Proof
from pbm._tournaments import entries, running, tournaments
from pbm._tournaments.tournaments import Tournament


def enter(caller: Caller, tournament: Tournament, named: User | None = None) -> None:
    """With no partner `named`, it is the one player who has asked for the caller, if any."""
    home, user = caller.home, caller.user
    caller.require(Proof.FRESH_TOKEN, topic=f"tournament {tournament.id}")
    before = tournaments.entrant(home, tournament, user)
    entries.enter(home, tournament, user)
    askers = [] if before else entries.asking_for(home, tournament, user)
    if partner := named or (askers[0] if len(askers) == 1 else None):
        paired = entries.ask(home, tournament, user, partner)
        if paired and not (before and before.entry):
            tournament_mail.tell_each(home, tournament, [partner], f"{user.name} is your partner.")
        elif not paired and entries.may_ask(home, tournament, user, partner):
            tournament_mail.ask_partner(home, tournament, user, partner)
    tournament_mail.tell(home, running.go_on(home, tournament), but=user)


def decline_partner(caller: Caller, tournament: Tournament, asker: User) -> None:
    home, user = caller.home, caller.user
    caller.require(Proof.FRESH_TOKEN, topic=f"tournament {tournament.id}")
    entries.decline(home, tournament, user, asker)
    words = f"{user.name} has declined to be your partner."
    tournament_mail.tell_each(home, tournament, [asker], words)
    tournament_mail.tell(home, running.go_on(home, tournament))


def withdraw(caller: Caller, tournament: Tournament) -> list[int] | None:
    """Returns the caller's boards that go on, or None if they had not entered."""
    home, user = caller.home, caller.user
    caller.require(Proof.FRESH_TOKEN, topic=f"tournament {tournament.id}")
    own = tournaments.entrant(home, tournament, user)
    partners = [
        partner
        for partner in entries.withdraw(home, tournament, user)
        if entries.may_tell_of_leaving(home, tournament, user, partner)
    ]
    tournament_mail.tell_each(
        home, tournament, partners, f"Your partner {user.name} has withdrawn."
    )
    tournament_mail.tell(home, running.go_on(home, tournament))
    in_play = entries.pairing_of(home, tournament).in_play
    return [g.board for g in in_play if g.board and own.entry in g.entries] if own else None


def climb(caller: Caller, ladder: Tournament, rival: User) -> Match:
    caller.require(Proof.FRESH_TOKEN)
    return running.challenge(caller.home, ladder, caller.user, rival)
