"""Text packed into a link: compressed, in URL-safe Base64."""

import base64
import zlib

PREFIX = "1."  # the version of the packing


def pack(text: str) -> str:
    return PREFIX + base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack(packed: str, limit: int) -> str | None:
    """None if it is cut short, damaged, or longer than `limit` bytes once unpacked."""
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(f"{packed.removeprefix(PREFIX)}=="), limit).decode()
    except (ValueError, zlib.error):
        return None
    return text if unpacker.eof else None
