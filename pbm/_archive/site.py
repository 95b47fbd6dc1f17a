"""Writing the site to a folder."""

import asyncio
import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import NamedTuple

from pbm._archive import site_game
from pbm._archive.pages import STATIC, TEMPLATES, Pages
from pbm._archive.site_folder import Folder
from pbm._archive.site_frames import Replay, replay_of
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches import ratings
from pbm._matches.match import Match
from pbm._records.foreign import format_names, written
from pbm._records.model import Record
from pbm._records.text import write_record
from pbm._reviews import reviews
from pbm._runtime.worker import Worker, WorkFailed

#: Fewer games than this are drawn sooner than workers can start.
FEWEST_FOR_WORKERS = 100
_MOST_WORKERS = 4
_SECONDS_A_GAME = 600


OnFault = Callable[[Match, Refusal], None]


class _Job(NamedTuple):
    """A game whose files must be written."""

    match: Match
    record: Record
    source: object


class Site:
    """Call `add_games`, then `add_lists`."""

    def __init__(self, home: Home, folder: Folder, title: str, *, pictures: bool) -> None:
        self._pages, self._folder, self._pictures = Pages(home, title), folder, pictures
        layout = b"".join(path.read_bytes() for path in sorted(TEMPLATES.iterdir()))
        #: A game's page is built again when any of this changes.
        self._look = (
            version("pbm"),
            hashlib.sha256(layout).digest(),
            self._pages.site_values,
            pictures,
        )

    def add_games(self, matches: Iterator[Match], count: int, on_fault: OnFault) -> None:
        jobs, cores = self._jobs(matches, on_fault), min(os.cpu_count() or 1, _MOST_WORKERS)
        if cores > 1 and count >= FEWEST_FOR_WORKERS:
            asyncio.run(self._share_out(jobs, cores, on_fault))
            return
        for job in jobs:
            with _reporting(job.match, on_fault):
                self._write(job, replay_of(job.record, self._pictures))

    async def _share_out(self, jobs: Iterator[_Job], cores: int, on_fault: OnFault) -> None:
        """A worker for each core replays and draws, while this process writes the pages."""

        async def keep_busy(worker: Worker) -> None:
            try:
                for job in jobs:
                    with _reporting(job.match, on_fault):
                        self._write(job, await self._replay_by(worker, job.record))
            finally:
                await worker.stop()

        await asyncio.gather(*(keep_busy(Worker()) for _ in range(cores)))

    async def _replay_by(self, worker: Worker, record: Record) -> Replay:
        with suppress(WorkFailed):  # it gives no reason, so run it here for the real error
            return await worker.call(_SECONDS_A_GAME, replay_of, record, self._pictures)
        return replay_of(record, self._pictures)

    def _jobs(self, matches: Iterator[Match], on_fault: OnFault) -> Iterator[_Job]:
        for match in matches:
            with _reporting(match, on_fault):
                source = self._source(match)
                if not self._folder.keep(_files_of(match), source):
                    yield _Job(match, site_game.public_record(match), source)

    def _source(self, match: Match) -> object:
        """All that a game's files depend on."""
        # The ledger is published, so the digest of a game with secrets would let guesses be tested.
        # Comments are added below, as the digest leaves them out and they can be erased.
        moves = write_record(match.record()) if match.has_secrets else match.digest
        return (
            *(self._look, moves, match.event_count, str(match.state), match.rated),
            *(match.started, match.ended, match.tournament_id, match.comments()),
            *(ratings.changes_in(match), reviews.of(match)),
        )

    def _write(self, job: _Job, replay: Replay) -> None:
        page, *records = _files_of(job.match)
        text = self._pages.render(page, "game.html", site_game.values(job.match, replay))
        self._folder.write(page, ["".join(text)], job.source)
        for path in records:
            self._folder.write(path, [written(job.record, path.rpartition(".")[2])], job.source)

    def add_lists(self) -> None:
        for file in sorted(STATIC.iterdir()):
            self._folder.write(f"static/{file.name}", [file.read_text("utf-8")])
        for path in list(self._pages.list_paths()):
            self._folder.write(path, self._pages.list_page(path) or ())
        for path, kind, data in self._pages.task_paths():
            # These take seconds to draw. A plugin's may change while pbm's version stays the same.
            source = (self._look, data) if kind.__module__.startswith("pbm.boards.") else None
            is_kept = source and self._folder.keep([path], source)
            if not is_kept and (page := self._pages.list_page(path)):
                self._folder.write(path, page, source)


def _files_of(match: Match) -> tuple[str, ...]:
    endings = ("html", *format_names(match.setup.game))
    return tuple(f"{match.game}/{match.board}.{ending}" for ending in endings)


@contextmanager
def _reporting(match: Match, on_fault: OnFault) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        on_fault(match, refusal)
