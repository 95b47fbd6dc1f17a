"""How much has been played lately."""

from pbm._home import Home


def started_since(home: Home, moment: float) -> int:
    return home.db.table("matches").count_where("started >= ?", [moment])


def ended_since(home: Home, moment: float) -> int:
    return home.db.table("matches").count_where("started NOT NULL AND ended >= ?", [moment])
