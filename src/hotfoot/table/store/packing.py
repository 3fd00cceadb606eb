"""How a step's JSON is compressed for the database."""

import zlib
from importlib.resources import files

MAX_BYTES = 64 * 1024 * 1024  # before compression

# A step is too short to compress well alone, so zlib starts from this dictionary of the keys that steps commonly hold.
# Every stored step needs these exact bytes to be read, so never edit the file. Keys that it lacks compress as usual.
_DICTIONARY = (files("hotfoot.table.store") / "format-2.zdict").read_bytes()


def pack(text: bytes) -> bytes:
    packer = zlib.compressobj(level=1, zdict=_DICTIONARY)
    return packer.compress(text) + packer.flush()


def unpack(packed: bytes) -> str:
    """Returns the text that was packed, or an empty string if it is damaged or longer than `MAX_BYTES`."""
    unpacker = zlib.decompressobj(zdict=_DICTIONARY)
    try:
        text = unpacker.decompress(packed, MAX_BYTES)
        return text.decode() if unpacker.eof else ""
    except (zlib.error, UnicodeDecodeError, TypeError):  # SQLite lets a column hold a value of any type
        return ""
