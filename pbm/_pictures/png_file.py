"""A picture with a palette as the bytes of a PNG.

Pillow's own writer filters the rows of a picture in 16 colours, with no option not to. That hides
the copies of a sprite from the compression, and makes a board up to a half larger.
"""

import struct

from PIL import Image
from zlib_ng import zlib_ng  # as small as zlib in half the time

#: The level below is a third quicker and a twentieth larger. Those above save next to nothing.
_COMPRESSION = 6
_INDEXED = 3


def encode(image: Image.Image) -> bytes:
    palette = bytes(image.getpalette() or ())
    bits, packing = (4, "P;4") if len(palette) <= 16 * 3 else (8, "P")
    # Each row starts with the number of its filter. Cropping pads with zeros, which stand for none.
    rows = image.crop((-8 // bits, 0, *image.size)).tobytes("raw", packing)
    chunks = (
        b"IHDR" + struct.pack(">IIBB3x", *image.size, bits, _INDEXED),
        b"PLTE" + palette,
        b"IDAT" + zlib_ng.compress(rows, _COMPRESSION),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib_ng.crc32(chunk))
        for chunk in chunks
    )
