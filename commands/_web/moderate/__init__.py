"""The moderator's pages. They read forms and word answers, and `pbm._moderation` does the work."""

from pbm.commands._web.moderate import (
    deeds,
    games,
    importing,
    members,
    needs_me,
    tournaments,
    upkeep,
)

ROUTES = (
    ("GET", "/moderate", needs_me.page),
    ("GET", "/moderate/members", members.roster_page),
    ("GET", "/moderate/members/{name}", members.member_page),
    ("GET", "/moderate/import", importing.page),
    ("GET", "/moderate/games", games.list_page),
    ("GET", "/moderate/games/{game}/{board:[0-9]{1,9}}", games.game_page),
    ("GET", "/moderate/tournaments", tournaments.list_page),
    ("GET", "/moderate/new-tournament", tournaments.new_page),
    ("GET", "/moderate/tournaments/{name}", tournaments.tournament_page),
    ("GET", "/moderate/server", upkeep.server_page),
    ("GET", "/moderate/log", upkeep.audit_page),
    ("FORM", "/moderate/import", importing.upload),
    ("POST", "/moderate/do/{deed:[a-z-]+}", deeds.act),
)
