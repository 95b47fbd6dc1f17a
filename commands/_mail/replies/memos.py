"""A token's prompt, by its sort."""

from pbm._home import Home
from pbm._mail.outbound.tokens import Token
from pbm._prompts import prompts
from pbm._prompts.kinds import AskName, Notice, Prompt, ShownBoard, Waiting


def recall(home: Home, token: Token) -> Prompt | None:
    found = prompts.recall(home, token.key)
    return None if isinstance(found, Notice | ShownBoard | Waiting | AskName) else found


def answered_by(home: Home, token: Token | None) -> AskName | None:
    found = token and prompts.recall(home, token.key)
    return found if isinstance(found, AskName) else None


def shown(home: Home, token: Token) -> Waiting | None:
    found = prompts.recall(home, token.key)
    return found if isinstance(found, Waiting) else None
