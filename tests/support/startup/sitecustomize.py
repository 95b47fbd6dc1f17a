"""Python runs this in each process that a test starts.

A worker that lowered its priority would get no time on a busy machine, and its test would time out.
"""

import os

if os.environ.get("TESTS_KEEP_PRIORITY"):
    os.nice = lambda _: os.getpriority(os.PRIO_PROCESS, 0)
