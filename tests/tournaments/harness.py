"""Playing a tournament through the real commands."""


class Contest:
    def __init__(self, club, mod, words, game="octex", name="Cup"):
        """`words` follow the game in `tournament create`."""
        self.club, self.mod, self.game, self.name = club, mod, game, name
        self.created = mod(f"tournament create {name} {game} {words}")
        self.invitations = club.collect()

    def start(self):
        self.mod(f"tournament start {self.name}")
        return self.club.collect()

    @property
    def report(self):
        return self.mod.json(f"tournament show {self.name}")

    @property
    def order(self):
        return [row["name"] for row in self.report["standings"]]

    def games(self, **wanted):
        games = (each for each in self.report["pairings"] if each["kind"] == "game")
        return [each for each in games if wanted.items() <= each.items()]

    def in_play(self):
        return {game["board"]: set(game["players"]) for game in self.games(in_play=True)}

    def board_of(self, name):
        (board,) = [board for board, players in self.in_play().items() if name in players]
        return board

    def resign(self, name, board=None):
        subject = f"{self.game} resign {board or self.board_of(name)} $ME"
        return self.club.mail(name, subject).assert_accepted()

    def draw(self, board):
        one, *others = (seat.name for seat in self.club.match(self.game, board).seats)
        post = self.club.mail(one, f"{self.game} move {board} $ME propose")
        for name in others:
            post = self.club.mail(name, f"{self.game} move {board} $ME accept")
        return post.assert_accepted()


def members(club, *names):
    for name in names:
        club.add(name)
