def test_a_double_round_robin_from_entries_to_crosstable(club, mod):
    club.add("dave")
    mod("tournament create Spring octago alice -branch=4 --double")
    mod.assert_refused("tournament start spring", reason="two players")
    mod.assert_refused("tournament enter spring bob nobody", reason="nobody")
    mod("tournament enter spring bob carol dave alice")
    mod("tournament withdraw spring dave")
    mod.assert_refused("tournament withdraw spring dave", reason="not entered")
    assert "entered alice" in club.collect().to("alice").text
    assert "6 games" in mod("tournament start spring")
    assert len(club.collect().all_to("alice")) == 4
    mod.assert_refused("tournament enter spring dave", reason="started already")
    for game in mod.json("game list"):
        winner = "carol" if "carol" in game["players"] else "draw"
        mod.rule(f"rule octago {game['board']} {winner}")
    rows = mod.json("tournament show spring")["standings"]
    assert [(row["place"], row["name"], row["points"]) for row in rows] == [
        (1, "carol", 4),
        (2, "alice", 1),
        (2, "bob", 1),
    ]
    assert "double round robin, finished" in mod("tournament show spring")
    assert mod.json("tournament list")[0]["options"] == ["branch=4"]
    mod.assert_refused("tournament show sprng", reason='Did you mean "spring"')
