"""The checksum of event files, which the standard library lacks."""

from __future__ import annotations

_POLYNOMIAL = 0x82F63B78
_TAPS = [bit + 1 for bit in range(32) if _POLYNOMIAL >> bit & 1]
_PIECE = 1 << 20
_SHORT = 1024


def _entry(value: int) -> int:
    for _ in range(8):
        value = value >> 1 ^ (_POLYNOMIAL if value & 1 else 0)
    return value


_TABLE = [_entry(byte) for byte in range(256)]


def _shortened(data: bytes) -> bytes:
    """32 blocks with the same remainder, at a tenth of the cost of going byte by byte.

    The polynomial squared is a multiple of it with the terms twice as far apart. So long division works on blocks of
    any power of two as it does on bits, and Python's integers take a block in one step.
    """
    size = min(4096, 1 << (len(data) // 128).bit_length() - 1)
    data = bytes(-len(data) % size) + data
    blocks = [int.from_bytes(data[start : start + size], "little") for start in range(0, len(data), size)]
    for index in range(len(blocks) - 32):
        block = blocks[index]
        for tap in _TAPS:
            blocks[index + tap] ^= block
    return b"".join(block.to_bytes(size, "little") for block in blocks[-32:])


def masked_crc(data: bytes) -> int:
    crc, table = 0xFFFFFFFF, _TABLE
    for start in range(0, len(data), _PIECE):
        piece = data[start : start + _PIECE]
        if len(piece) > _SHORT:
            piece, crc = (crc ^ int.from_bytes(piece[:4], "little")).to_bytes(4, "little") + piece[4:], 0
            while len(piece) > _SHORT:
                piece = _shortened(piece)
        for byte in piece:
            crc = table[crc & 255 ^ byte] ^ crc >> 8
    crc ^= 0xFFFFFFFF
    return ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF
