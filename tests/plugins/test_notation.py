"""Moves that are words of the server's, have spaces, or differ only by a capital."""

from tests.support.cases import for_each
from tests.support.games import legal
from tests.support.other_games import Cube, Prose


def send(club, game, *moves):
    """Alice and bob reply in turn. Returns the last mails."""
    post = club.mail("alice", f"{game} challenge alice bob")
    for name, move in zip(["alice", "bob"] * 4, moves, strict=False):
        post = club.reply(post.to(name), move).assert_accepted()
    return post


def played(club, game):
    return [event.text for event in club.match(game).events()]


def test_a_games_own_words_are_its_moves(club, mod):
    moves = ["swap", "Draw", "double", "accept", "off", "double", "reject"]
    assert "bob won (alice 0, bob 2)" in send(club, "cube", *moves).to("alice").text
    assert played(club, "cube") == [move.lower() for move in moves]
    assert "bob won" in mod("replay -", stdin=mod("export"))


def test_so_they_are_in_a_subject(club):
    send(club, "cube")
    club.mail("alice", "cube move 101 $ME draw#1").assert_accepted()
    assert played(club, "cube") == ["draw"] and not club.match("cube").offer


@for_each("offer", ["!draw", "! Draw", "propose", "!propose"])
def test_a_mark_makes_a_word_the_servers(club, offer):
    post = club.reply(send(club, "cube", "swap", "double").to("bob"), offer)
    letter = post.to("alice")
    assert 'alice may "!accept" or "!reject".' in " ".join(letter.text.split())
    for page in (letter, club.mail("alice", "waiting").only):
        html = page.part("text/html").decode()
        assert "%21accept" in html and "%21reject" in html, "a button must not play a move"
    assert "The players agreed a draw." in club.reply(letter, "!accept").to("bob").text


def test_a_move_that_nobody_has_played_yet_does_not_accept_a_draw(club):
    letter = club.reply(send(club, "cube", "swap", "swap").to("bob"), "propose").to("alice")
    refusal = club.reply(letter, "accept").assert_refused("A double must be answered")
    assert '"!accept"' in refusal.text
    club.mail("alice", "cube move 101 $ME double")
    club.mail("bob", "cube move 101 $ME propose")
    club.mail("alice", "cube move 101 $ME draw").assert_refused("It is not your turn")
    assert not club.match("cube").position.over


def test_a_game_that_calls_any_text_illegal_leaves_the_server_its_words(club):
    letter = club.reply(send(club, "elder", "left").to("bob"), "draw").to("alice")
    assert 'alice may "accept" or "reject".' in " ".join(letter.text.split())
    assert "The players agreed a draw." in club.reply(letter, "accept").to("bob").text


def test_a_mark_is_the_servers_though_the_game_would_pass_over_it(club, monkeypatch):
    check = Cube.check
    monkeypatch.setattr(Cube, "check", lambda game, side, text: check(game, side, text.strip("!?")))
    club.reply(send(club, "cube").to("alice"), "!draw").assert_accepted()
    assert club.match("cube").offer and played(club, "cube") == []


def test_a_challenge_is_accepted_as_its_notice_says(club):
    post = send(club, "cube")
    assert 'may "!accept" or "decline" it.' in " ".join(post.to("bob").text.split())
    club.reply(post.to("alice"), "double")
    assert "bob accepted." in club.reply(post.to("bob"), "!accept").to("bob").text
    assert played(club, "cube") == ["double"]


def test_a_plugin_needs_no_lesson_or_illustrations(club):
    assert "- A game for tests." in send(club, "elder").to("alice").text
    assert "Go left or right." in club.mail("alice", "elder help").only.text


def test_a_move_out_of_its_time_does_not_become_an_offer(club):
    post = send(club, "cube", "draw")
    refusal = club.reply(post.to("alice"), "draw").assert_refused("It is not your turn")
    assert '"!draw"' in refusal.text
    letter = club.reply(post.to("bob"), "double").to("alice")
    club.reply(letter, "draw").assert_refused("A double must be answered")
    assert not club.match("cube").offer


def test_a_question_about_an_offer_never_plays_the_games_word(club):
    letter = club.reply(send(club, "cube", "swap", "double").to("bob"), "propose").to("alice")
    question = club.reply(letter, "Yes, a draw is fine by me").only
    assert "Did you mean !accept?" in question.text
    assert "The players agreed a draw." in club.reply(question, "yes").to("bob").text


def test_off_can_be_queued_as_a_move(club):
    send(club, "cube")
    assert "In your queue: off" in club.mail("bob", "cube queue 101 $ME off").only.text
    assert "Dropped from your queue" in club.mail("bob", "cube queue 101 $ME !off").only.text


@for_each("game", ["octex", "octago", "octi", "octrix"])
def test_the_built_in_games_leave_the_server_its_words(club, game):
    club.mail("alice", f"{game} challenge alice bob")
    letter = club.mail("bob", f"{game} move 101 $ME draw").to("alice")
    assert 'alice may "accept" or "reject".' in " ".join(letter.text.split())
    assert "resign, propose, undo" in letter.text and legal(club, "alice", game)


def test_capitals_and_spaces_reach_the_game_and_the_record(club, mod):
    moves = ["bxc3", "Bxc3", "take 2 left", "13/8 6/5"]
    send(club, "prose", *moves)
    assert played(club, "prose") == moves
    assert " | ".join(moves) in mod("replay -", stdin=mod("export"))


@for_each(
    ("typed", "read"),
    [
        ("Bxc3 13/8 6/5 take 2 bxc3", "Bxc3 | 13/8 6/5 | take 2 | bxc3"),
        ("take 2 left", "take 2 | left"),
        ("take 2 left; take 2 ; left", "take 2 left | take 2 | left"),
        # Only eight moves are left, so the last two words must be one.
        ("left " * 7 + "take 2 left", "left | " * 7 + "take 2 left"),
    ],
)
def test_a_preview_finds_where_each_move_ends(club, typed, read):
    assert f"Played: {read}." in club.mail("eve", f"prose preview new 2 {typed}").only.text


def test_a_preview_names_the_move_that_it_cannot_read(club):
    club.mail("eve", "prose preview new 2 13/8 6/5 take 3").assert_refused("Move 2 of the preview")


def test_a_preview_offers_its_whole_first_move(club):
    letter = club.reply(send(club, "prose").to("alice"), "preview 13/8 6/5 left").only
    club.reply(letter, "play").assert_accepted()
    assert played(club, "prose") == ["13/8 6/5"]


def test_a_queue_takes_spaces_and_tells_capitals_apart(club):
    send(club, "prose")
    club.mail("bob", "prose queue 101 $ME if bxc3 then left").assert_accepted()
    club.mail("bob", "prose queue 101 $ME if Bxc3 then take 2 left if take 2 then 13/8 6/5")
    club.mail("alice", "prose move 101 $ME Bxc3")
    club.mail("alice", "prose move 101 $ME take 2")
    club.mail("bob", "prose queue 101 $ME take 2")
    club.mail("alice", "prose move 101 $ME left")
    assert played(club, "prose") == ["Bxc3", "take 2 left", "take 2", "13/8 6/5", "left", "take 2"]


def test_moves_with_spaces_are_listed_one_to_a_line(club):
    send(club, "prose")
    assert (
        "\ntake 2\ntake 2 left\nleft\n13/8 6/5\n" in club.mail("eve", "prose moves 101").only.text
    )


def test_a_digest_marks_the_words_of_a_challenge_too(club):
    club.mail("bob", "set $ME mail daily")
    club.mail("alice", "cube challenge bob alice")
    text = club.mail("bob", "waiting").only.text
    assert 'may "!accept" or "decline" it.' in " ".join(text.split())


def test_a_move_named_stop_is_played(club, monkeypatch):
    monkeypatch.setattr(Prose, "moves", ("stop", "start", "roll"))
    post = send(club, "prose", "stop", "start")
    club.reply(club.mail("alice", "waiting").only, "stop").assert_accepted()
    assert played(club, "prose") == ["stop", "start", "stop"]
    club.reply(post.to("alice"), "stop").assert_refused("old mail")
    assert club.reply(post.to("alice"), "!stop").only.subject == "PBM Mail stopped"
