"""Tuning the C library's memory allocator, for the daemon."""

import ctypes

_MIB = 2**20
#: Parameters of `mallopt`, from malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def give_back_large_blocks() -> None:
    """By default glibc keeps what is freed, such as the 19 MiB that hashing a password takes."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_MMAP_THRESHOLD, 4 * _MIB)
        mallopt(_M_TRIM_THRESHOLD, 4 * _MIB)  # or the heap would shrink and grow for each mail
