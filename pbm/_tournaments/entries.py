"""Entering and withdrawing, before the start and after it, alone or with a partner."""

import json
from collections.abc import Sequence
from statistics import mean

from pbm._accounts import blocking, limits, users
from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches import ratings, skill
from pbm._matches.match import Match, by_id
from pbm._tournaments import fixtures, tournaments
from pbm._tournaments.formats import FORMATS
from pbm._tournaments.formats.pairing import Pairing
from pbm._tournaments.tournaments import Entrant, Tournament


def pairing_of(home: Home, tournament: Tournament) -> Pairing:
    """The tournament as it stands. A pair is out when either partner is."""
    entrants, terms = tournaments.entrants(home, tournament), tournament.terms
    names = list(dict.fromkeys(each.entry for each in entrants if each.entry))
    withdrawn = {each.entry for each in entrants if each.entry and each.withdrawn}
    played = fixtures.of_tournament(home, tournament.id)
    return FORMATS[terms.format](terms, names, withdrawn, played, home.now())


def rounds(home: Home, tournament: Tournament) -> int:
    """The number that was chosen, or else the one that follows from the number of entries."""
    if tournament.terms.all_at_once:
        return tournament.rounds
    return pairing_of(home, tournament).rounds


def in_play(home: Home) -> list[tuple[Tournament, Match]]:
    """Every game that a tournament waits for, slow or not."""
    return [
        (tournament, by_id(home, game.match_id or 0))
        for tournament in tournaments.newest_first(home)
        if tournament.started and not tournament.is_over
        for game in pairing_of(home, tournament).in_play
        if fixtures.is_awaited(home, game.match_id or 0)
    ]


def with_games_to_come(home: Home, user: User) -> list[Tournament]:
    return [
        tournament
        for tournament in tournaments.entered_by(home, user)
        if tournament.started and not tournament.is_over
        if (entrant := tournaments.entrant(home, tournament, user))
        if pairing_of(home, tournament).owes_a_game(entrant.entry or "")
    ]


def is_in(home: Home, tournament: Tournament, user: User) -> bool:
    entrant = tournaments.entrant(home, tournament, user)
    return bool(entrant and not entrant.withdrawn)


def why_closed(home: Home, tournament: Tournament, user: User | None = None) -> str:
    """Why this player, or a newcomer, cannot enter now; "" if they can."""
    name, terms = tournament.name, tournament.terms
    if tournament.is_over:
        return f"{name} is {tournament.stage}."
    own = tournaments.entrant(home, tournament, user) if user else None
    entry = (own and own.entry) or ""
    if tournament.started and (why := pairing_of(home, tournament).why_closed(entry)):
        return f"{name} has started already. {why}"
    count = sum(not each.withdrawn for each in tournaments.entrants(home, tournament))
    if count >= terms.most_entries * terms.partners:
        return f"{name} is full, with {count} players."
    return ""


def enter(home: Home, tournament: Tournament, user: User) -> None:
    if user.id == HOUSE:
        raise Refusal("The house does not play in tournaments.")
    if is_in(home, tournament, user):
        tournament.require_unfinished()
        return
    if why := why_closed(home, tournament, user):
        raise Refusal(why)
    entrant = tournaments.entrant(home, tournament, user) or tournaments.enter(
        home, tournament, user
    )
    entrant.withdrawn = entrant.missed = entrant.dead_address = 0
    entrant.save_to(home)
    _note_leavers(home, tournament, leavers(home, tournament) - {user.id})
    if entrant.entry:
        _joined(home, tournament, entrant.entry)


def ask(home: Home, tournament: Tournament, user: User, partner: User) -> bool:
    """Name a partner for a player who has entered. True once each has named the other."""
    if tournament.terms.partners == 1:
        raise Refusal(f"In {tournament.name} everyone plays alone.")
    if partner.id in (user.id, HOUSE):
        raise Refusal("A partner is another member of the club.")
    own, other = (tournaments.entrant(home, tournament, each) for each in (user, partner))
    assert own, "only after entering"
    if own.entry and other and own.entry == other.entry:
        return True
    for entrant, name in ((own, user.name), (other, partner.name)):
        if entrant and entrant.entry:
            raise Refusal(f"{name} has a partner already: {entrant.entry}.")
    own.asked_id = partner.id
    own.save_to(home)
    if other and other.asked_id == user.id:
        _pair(home, tournament, [other, own])
    return bool(own.entry)


def decline(home: Home, tournament: Tournament, user: User, asker: User) -> None:
    """The asker stays entered, as one who has named no partner."""
    tournament.require_unfinished()
    theirs = tournaments.entrant(home, tournament, asker)
    if not theirs or theirs.entry or theirs.asked_id != user.id:
        raise Refusal(f"{asker.name} is not asking to be your partner now.")
    theirs.asked_id = None
    theirs.save_to(home)


def may_ask(home: Home, tournament: Tournament, user: User, partner: User) -> bool:
    """Whether the partner is mailed the question: once a week, and never by one whom they block."""
    blocked = blocking.blocks(home, partner.id, user.id)
    return not blocked and limits.PARTNER_REQUESTS.take(home, tournament.id, user.id, partner.id)


def may_tell_of_leaving(home: Home, tournament: Tournament, user: User, partner: User) -> bool:
    """After the start a player can leave and return at will, so their partner hears once a week."""
    pair = tournament.id, user.id, partner.id
    return not tournament.started or limits.PARTNER_LEFT_NOTICES.take(home, *pair)


def asking_for(home: Home, tournament: Tournament, user: User) -> list[User]:
    """Those who have named this player as their partner, and wait for the answer."""
    waiting = (each for each in tournaments.entrants(home, tournament) if not each.entry)
    asking = (each.user_id for each in waiting if each.asked_id == user.id)
    return [users.by_id(home, one) for one in asking if not blocking.blocks(home, user.id, one)]


def pair_the_rest(home: Home, tournament: Tournament) -> None:
    """Pair those without a partner, in order. After the start, any who have asked for one wait."""
    alone = [
        each
        for each in tournaments.entrants(home, tournament)
        if not each.entry and not (tournament.started and each.asked_id)
    ]
    if len(alone) > 1 and not (tournament.started and pairing_of(home, tournament).why_closed("")):
        for pair in zip(alone[::2], alone[1::2], strict=False):
            _pair(home, tournament, pair)


def _pair(home: Home, tournament: Tournament, pair: Sequence[Entrant]) -> None:
    if tournament.started and (why := pairing_of(home, tournament).why_closed("")):
        raise Refusal(f"{tournament.name} has started already. {why}")
    entry = "+".join(users.by_id(home, each.user_id).name for each in pair)
    for each in pair:
        each.entry, each.asked_id = entry, None
        each.save_to(home)
    _joined(home, tournament, entry)


def _joined(home: Home, tournament: Tournament, entry: str) -> None:
    """After the start, a new entry is seeded last."""
    if not tournament.started:
        return
    entrants = tournaments.entrants(home, tournament)
    last = max((each.seed for each in entrants if each.seed is not None), default=None)
    for each in entrants:
        if each.entry == entry and each.seed is None and last is not None:
            each.seed = last + 1
            each.save_to(home)
    for fixture in pairing_of(home, tournament).on_joining(entry):
        fixtures.add(home, tournament.id, fixture)


def seed(home: Home, tournament: Tournament) -> None:
    """Number the entries: by rating if the format is seeded, and else in the order of entering."""
    entrants = [each for each in tournaments.entrants(home, tournament) if each.entry]
    rated = {
        each.user_id: rating.rating
        for each in entrants
        for rating in ratings.in_game(home, each.user_id, tournament.game_key)
    }

    def strength(entry: str | None) -> float:
        return mean(rated.get(e.user_id) or skill.START for e in entrants if e.entry == entry)

    order = list(dict.fromkeys(each.entry for each in entrants))
    if FORMATS[tournament.terms.format].seeded:
        order.sort(key=strength, reverse=True)
    for each in entrants:
        each.seed = order.index(each.entry)
        each.save_to(home)


def withdraw(home: Home, tournament: Tournament, user: User) -> list[User]:
    """No new game is started for the player. Those in play go on. Returns any partner."""
    tournament.require_unfinished()
    _note_leavers(home, tournament, leavers(home, tournament) | {user.id})
    return _take_out(home, tournament, user)


def leavers(home: Home, tournament: Tournament) -> set[int]:
    """The users who were withdrawn by choice and have not come back. A restore keeps them out."""
    return set(json.loads(home.db.recall(f"left {tournament.name.lower()}", "[]")))


def _note_leavers(home: Home, tournament: Tournament, user_ids: set[int]) -> None:
    home.db.remember(f"left {tournament.name.lower()}", json.dumps(sorted(user_ids)))


def _take_out(home: Home, tournament: Tournament, user: User) -> list[User]:
    own = tournaments.entrant(home, tournament, user)
    if own and own.dead_address:  # or they would be entered again once they can be reached
        own.withdrawn = own.dead_address = False
    if not own or own.withdrawn:
        return []
    partners = [
        each
        for each in tournaments.entrants(home, tournament)
        if own.entry and each.entry == own.entry and each.id != own.id
    ]
    if tournament.started and own.entry:
        own.withdrawn = True
        own.save_to(home)
    else:
        tournaments.remove(home, own)
        for each in partners:
            each.entry = None
            each.save_to(home)
    return [users.by_id(home, each.user_id) for each in partners]


def withdraw_from_all(home: Home, user: User) -> None:
    """For an account that is being closed. What follows from it is left to the next tick."""
    for tournament in tournaments.entered_by(home, user):
        if not tournament.is_over:
            _take_out(home, tournament, user)
            if tournament.started:
                tournament.alarm = tournaments.AT_ONCE
                tournament.save(home.db)
