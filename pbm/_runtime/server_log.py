"""The server's log, which each of its processes writes to standard error."""

import logging

from pbm._errors import without_message


def start(level: int) -> None:
    handler = logging.StreamHandler()
    handler.addFilter(without_message)
    logging.basicConfig(
        format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S", handlers=[handler]
    )
    logging.getLogger("pbm").setLevel(level)
