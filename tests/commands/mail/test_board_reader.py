"""What the reader of replies about a board makes of a text, before anything is done."""

import pytest

from pbm._errors import Refusal
from pbm._prompts.kinds import ConfirmMove
from pbm.commands._mail import answering
from pbm.commands._mail.replies import router, to_board
from pbm.commands._mail.replies.intents import Ask, Attempt, Play, Run, Say
from tests.support.letters import LETTERS, SETTINGS

#: For each letter, a reply and its intents.
READINGS = {
    "a board": {
        "c3o/": [("play", "c3o/", "")],
        "C3O/.\nYour turn": [("play", "C3O/", "Your turn")],
        "z9x/": [("play", "z9x/", "")],
        "resign": [("play", "resign", "")],
        "move c3o/": [("play", "c3o/", "")],
        "c3o/ good luck": [("ask", "c3o/", "good luck")],
        "I might resign": [("ask", "resign", "")],
        "Either c3o/ or e7o/": [("ask", "", "")],
        "A moderator should see this": [("ask", "", "")],
        "yes": [("say", "yes")],
        "Lovely weather": [("say", "Lovely weather")],
        "chat I thought of c3o/": [("say", "I thought of c3o/")],
        "chat\nresign": [("say", "resign")],
        "vacation 3": [("run", "vacation")],
        "Moves, please": [("run", "moves")],
        "": "no new text",
        "chat": "nothing to pass on",
    },
    "an old board": {
        "c3o/": "old mail",
        "I will try c3o/": [("ask", "", "")],
        "Lovely weather": [("say", "Lovely weather")],
    },
    "a question about a move": {
        "yes": [("play", "e7o/", "")],
        "Play it\nSleep well": [("play", "e7o/", "Sleep well")],
        "c3o/": [("play", "c3o/", "")],
        "chat": [("say", "I think e7o/ is best")],
        "Hard to say": [("ask", "e7o/", "")],
    },
    "a question about words": {
        "chat": [("say", "A moderator would like this game")],
        "yes": "named no move",
    },
    "a list of moves": {"c3o/": [("play", "c3o/", "")], "Lovely weather": [("ask", "", "")]},
}


def gist(intents):
    """Without the counting and the reminders that go with talk."""
    for intent in intents:
        match intent:
            case Attempt(first):
                yield from gist([first])
            case Play(_, move, comment):
                yield "play", move, comment
            case Say(words):
                yield "say", words
            case Run(call):
                yield "run", call.verb.name
            case Ask(draft) if isinstance(draft.prompt, ConfirmMove):
                yield "ask", draft.prompt.move, draft.prompt.comment


@pytest.mark.parametrize("kind", READINGS)
def test_each_text_has_its_intents(make_club, monkeypatch, kind):
    club, found = make_club(SETTINGS), []
    letter = LETTERS[kind](club, None)

    def only_read(request, *_):
        reply = router.reply_in(request)
        try:
            found.append(list(gist(to_board.read(reply.prompt, reply))))
        except Refusal as refusal:
            found.append(str(refusal))
        return []

    monkeypatch.setattr(answering, "_read", only_read)
    for text, expected in READINGS[kind].items():
        club.reply(letter, text)
        read = found.pop()
        assert expected in read if isinstance(expected, str) else read == expected, (text, read)
