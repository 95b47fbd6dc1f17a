"""The `help_questions` of a built-in game, from the file `help_questions.toml` in its package."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib.resources import files


class HelpQuestions(Mapping[str, str]):
    """The file is read on first use, since few mails ask about the rules."""

    def __init__(self, package: str) -> None:
        self._package = package

    @cached_property
    def _questions(self) -> dict[str, str]:
        return tomllib.loads((files(self._package) / "help_questions.toml").read_text("utf-8"))

    def __getitem__(self, words: str) -> str:
        return self._questions[words]

    def __iter__(self) -> Iterator[str]:
        return iter(self._questions)

    def __len__(self) -> int:
        return len(self._questions)
