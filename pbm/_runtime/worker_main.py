"""The program of a Worker's process: pickled calls come in, and their results go out."""

import os
import pickle
import sys
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

from pbm._errors import where_raised


def main() -> None:
    os.nice(int(sys.argv[1]))
    # A plugin that prints or reads must not touch the pipes.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    try:
        while True:
            outgoing.write(_answer(requests.get()))
            outgoing.flush()
    except BrokenPipeError:  # the parent has died, and `_listen` has not yet noticed
        os._exit(0)


def _listen(incoming: BinaryIO, requests: SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent dies, and that ends even a call that would never return."""
    try:
        while True:
            requests.put(pickle.load(incoming))
    finally:
        os._exit(0)


def _answer(request: bytes) -> bytes:
    """An exception stays in this process: it may not survive pickling, and its frames do not."""
    try:
        function, arguments = pickle.loads(request)
        return pickle.dumps((function(*arguments), ""))
    except BaseException as error:  # a panic in a native library is no Exception
        return pickle.dumps((None, where_raised(error)))


if __name__ == "__main__":
    main()
