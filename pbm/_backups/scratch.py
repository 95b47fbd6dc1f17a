"""Folders for a backup or a restore under way. They hold the database, so none may be left behind.

A small process of its own deletes the folder if ours is killed. After a power cut, or when both are
killed, `sweep` does.
"""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from pbm._errors import Refusal
from pbm._home import DATABASE
from pbm._runtime.locks import Lock

_PREFIX = "pbm-unfinished-"
_LOCK = ".lock"
#: `read` returns when the pipe closes, which happens however our process ends.
_DELETE_ON_EXIT = 'read -r _; exec rm -rf -- "$1"'
#: All that is in a folder which a backup by pbm 1.0 or 1.1 left.
_OLD_CONTENT = {"backup", *(DATABASE + ending for ending in ("", "-journal", "-wal", "-shm"))}


@contextmanager
def folder_in(parent: Path) -> Iterator[Path]:
    sweep(parent)
    try:
        temporary = TemporaryDirectory(prefix=_PREFIX, dir=parent.absolute())
    except OSError as error:
        place = parent.absolute()
        raise Refusal(f"pbm cannot write in the folder {place}: {error.strerror}.") from error
    with (
        temporary as name,
        Lock(Path(name, _LOCK)) as lock,
        subprocess.Popen(
            ["/bin/sh", "-c", _DELETE_ON_EXIT, "sh", name],
            stdin=subprocess.PIPE,
            start_new_session=True,
        ),
    ):
        lock.take()
        yield Path(name)


def sweep(*parents: Path) -> None:
    """Delete the folders there that no process is working in."""
    for parent in parents:
        for folder in parent.glob("*-????????"):
            with suppress(OSError):  # it is gone already, or is another user's
                if _is_ours(folder):
                    with Lock(folder / _LOCK) as lock:
                        if lock.take():
                            shutil.rmtree(folder)


def _is_ours(folder: Path) -> bool:
    if folder.is_symlink() or not folder.name.startswith((_PREFIX, ".pbm-", ".restore-")):
        return False
    names = {path.name for path in folder.iterdir()} - {_LOCK}
    if folder.name.startswith(".pbm-"):  # a person's own folder could have such a name
        return DATABASE in names and names <= _OLD_CONTENT
    if folder.name.startswith(".restore-"):
        return DATABASE in names and (folder.parent / DATABASE).exists()
    return bool(names)  # an empty one may be about to be locked
