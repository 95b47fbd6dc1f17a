"""A member's own words, and the boards and people that they may be about."""

import re
from dataclasses import dataclass
from functools import cached_property

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._mail.inbound.request import Request
from pbm._matches import match as matches
from pbm._matches import queries
from pbm._matches.match import Match, State
from pbm._prompts.kinds import (
    Conversation,
    TournamentLetter,
)
from pbm._store.rows import Page
from pbm._vocabulary import games_in, has, is_rare_game, words_in
from pbm.boards import Game
from pbm.boards._registry import find_game
from pbm.commands._mail.replies import (
    doubts,
    named_boards,
)
from pbm.commands._mail.replies.everyday_wishes import Want, wants_in
from pbm.commands._mail.replies.reply import Reply


@dataclass
class Prose:
    request: Request
    reply: Reply | None
    user: User
    words: str

    @cached_property
    def names(self) -> list[str]:
        return [word.lower().removesuffix("'s") for word in words_in(self.words)]

    @cached_property
    def game(self) -> type[Game] | None:
        """The first that the words name. In "play hex", a member called hex comes first."""
        home = self.request.home
        for word, name in games_in(self.words).items():
            member = not is_rare_game(word) and users.find(home, word)
            if not member or member.id == self.user.id:
                return find_game(name)
        return None

    @cached_property
    def wants(self) -> list[Want]:
        found = wants_in(self.words)
        leaves = self.letters_tournament and has(self.words, "wish to withdraw")
        return [Want.WITHDRAWAL, *found] if leaves and not has(self.words, "staying") else found

    @property
    def letters_tournament(self) -> int | None:
        prompt = self.reply and self.reply.prompt
        return prompt.tournament_id if isinstance(prompt, TournamentLetter) else None

    @property
    def board(self) -> Match | None:
        """The letter's, as it is now."""
        match = self.reply and self.reply.match
        return matches.by_id(match.home, match.id) if match else None

    @property
    def listeners(self) -> list[int]:
        """The people whom the words would reach."""
        return doubts.listeners(self.reply) if self.reply else []

    @property
    def is_read(self) -> bool:
        """Whether anybody but the house could read the words."""
        board = self.reply and self.reply.match
        return bool(self.listeners or (board and board.setup.has("publiccomments")))

    def _named(self) -> list[Match] | None:
        """A board in another sentence than the wish may be an aside, so the letter's counts too."""
        home, here = self.request.home, [board] if (board := self.board) else []
        if (named := named_boards.named_in(home, self.user, self.words)) is None:
            return here or None
        wishes = "\n".join(filter(wants_in, re.split(r"(?<=[.!?])\s", self.words)))
        in_wish = named_boards.named_in(home, self.user, wishes) if wishes else named
        found = [*here, *named] if in_wish is None else in_wish
        if board and any(match.id == board.id for match in found):  # each game has its own 101
            return [board, *(match for match in found if match.board != board.board)]
        return found

    def boards(self, state: State) -> list[Match]:
        """Those that the words name, or the letter's, or else those that the words fit best."""
        if (named := self._named()) is not None:
            return [match for match in named if match.state is state]
        which = queries.Filter([state])
        found = queries.of_players(self.request.home, None, [self.user], which, Page(100))
        prompt, names = self.reply and self.reply.prompt, set(self.names) - {self.user.name.lower()}
        other = prompt.other_id if isinstance(prompt, Conversation) else None
        played = games_in(self.words).values()
        for fitting in (
            [m for m in found if m.game in played],
            [m for m in found if any(s.name.lower() in names for s in m.seats)],
            [m for m in found if other and any(s.user_id == other for s in m.seats)],
            [m for m in found if m.tournament_id and m.tournament_id == self.letters_tournament],
        ):
            found = [match for match in found if match in fitting] or found
        return found
