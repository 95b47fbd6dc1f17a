LONG = (
    "a_player_with_a_name",
    "b_player_with_a_name",
    "c_player_with_a_name",
    "d_player_with_a_name",
)


def test_long_lists_are_cut_and_say_how_to_go_on(club):
    for _ in range(45):
        club.mail("alice", "octex challenge alice bob")
    post = club.mail("alice", "octex show alice")
    assert len(post) == 11 and "-page=2" in post[-1].text
    assert len(club.mail("alice", "octex show alice -page=5")) == 5
    first, second = (club.mail("x", f"octex games -page={n}").only.text for n in (1, 2))
    assert "-page=2" in first and "-page" not in second
    assert [first.count("alice, bob"), second.count("alice, bob")] == [40, 5]
    assert len(club.mail("alice", "multiple", "octex show alice\n" * 25)) < 45


def test_tables_fit_a_mail_and_show_no_address(make_club):
    club = make_club(players=LONG)
    for _ in range(2):
        club.mail(LONG[0], f"octrix challenge {' '.join(LONG)} -teams")
    for name, side in zip(LONG, ("P1", "P2", "P3", "P4"), strict=True):
        card = next(club.match("octrix").position.game.legal_moves(side))
        club.mail(name, f"octrix move 101 $ME {card}")
    club.mail(LONG[0], "octrix resign 101 $ME")
    for subject in (
        "games all",
        "standings",
        "ratings",
        "history",
        "list",
        "show 101 102",
        "moves 102",
    ):
        for letter in club.mail("x", f"octrix {subject}"):
            assert LONG[1][:8] in letter.text and "@" not in letter.text
            assert max(map(len, letter.text.splitlines())) <= 72, letter.text
