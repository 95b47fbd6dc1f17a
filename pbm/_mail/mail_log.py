"""What became of each mail, in and out."""

from pbm._home import Home


def note(
    home: Home,
    direction: str,
    address: str,
    what: str,
    outcome: str,
    match_id: int | None = None,
    reference: str | None = None,
) -> None:
    """`what` and `outcome` must be our own words: an incoming Subject may hold a password."""
    home.db.insert(
        "mail_log",
        at=home.now(),
        direction=direction,
        address=address,
        what=what,
        outcome=outcome,
        match_id=match_id,
        reference=reference,
    )
