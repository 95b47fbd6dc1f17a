from tests.support.games import begin, legal


def test_start_takes_a_games_options_and_tells_the_players(club, mod):
    assert "alice to move" in mod("game start OctagO ALICE bob -branch=4 --unrated")
    assert "The moderator started" in club.collect().to("bob").text
    assert mod.json("game show octago 101")["options"] == ["branch=4", "unrated"]
    mod.assert_refused("game start octex alice bob -sise=4", reason="no such option")
    mod.assert_refused("game start octex alice bobb", reason='Did you mean "bob"')
    mod.assert_refused("game start octx alice bob", reason='Did you mean "octex"')


def test_lists_are_filtered_and_paged(club, mod):
    begin(club)
    begin(club, "bob", "carol", board=102)
    mod("game start octi alice carol")
    club.mail("bob", "octex resign 102 $ME")
    mod.rule("pause octi 101")
    club.wait(8)

    def boards(filters):
        return [f"{row['game']} {row['board']}" for row in mod.json(f"game list {filters}")]

    assert boards("") == ["octi 101", "octex 101"]
    assert boards("--state late") == boards("--user BOB") == boards("octex") == ["octex 101"]
    assert boards("--state paused") == ["octi 101"]
    assert boards("--state over") == boards("--state all --limit 1 --page 2") == ["octex 102"]
    assert "--page 2" in mod.run("game list --limit 1").stderr


def test_resend_reaches_only_those_named(club, mod):
    begin(club)
    mod("game resend octex 101 Alice")
    club.reply(club.collect().only, legal(club, "alice")).assert_accepted()
