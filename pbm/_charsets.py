"""Bytes to text. A mail declares its charset, and a file does not."""

import webencodings  # type: ignore[import-untyped]

from pbm._errors import Refusal


def to_text(data: bytes, label: str = "") -> str:
    """In the label's charset, as browsers know it, or else UTF-8. A bad byte gives U+FFFD."""
    return str(webencodings.decode(data, webencodings.lookup(label) or webencodings.UTF8)[0])


def as_file(pasted: str) -> bytes:
    """With a byte order mark, which outranks both a guess and a charset that the text names."""
    return pasted.encode("utf-8-sig") if pasted else b""


def is_label(label: str) -> bool:
    return webencodings.lookup(label) is not None


def file_text(data: bytes) -> str:
    """A file in UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes  # 40 ms, which most runs need not pay

    # Its usual threshold lets some short files in UTF-8 pass for Windows-1252.
    found = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=0.05, preemptive_behaviour=False
    ).best()
    if found is None:
        raise Refusal("The file's encoding cannot be told without guessing. Save it as UTF-8 text.")
    return str(found)
