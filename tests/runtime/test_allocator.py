import platform
import subprocess
import sys

import pytest

#: Prints the MiB that hashing leaves resident.
SCRIPT = """
import resource
from argon2 import PasswordHasher
from pbm._runtime.allocator import give_back_large_blocks

def resident():
    return int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize() / 2**20

give_back_large_blocks()
before = resident()
for _ in range(3):
    PasswordHasher(time_cost=1, memory_cost=19 * 1024, parallelism=1).hash("secret")
print(resident() - before)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it tunes only glibc")
def test_the_memory_for_a_hash_is_given_back():
    assert float(subprocess.check_output([sys.executable, "-c", SCRIPT])) < 5
