"""Writes TensorBoard's and W&B's files without their libraries. tests/frameworks checks against the real ones."""

import json
import struct
import zlib

from thresher._media import png

TIME = 1_600_000_000


def picture(shade, width=2):
    return png.still(png.Frame(width, 1, 1, bytes([shade] * width)))


def _varint(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)


def message(*fields):
    """Of numbers of fields, each followed by its value."""
    data = b""
    for number, value in zip(fields[::2], fields[1::2], strict=True):
        if isinstance(value, int):
            data += _varint(number << 3) + _varint(value % 2**64)
        elif isinstance(value, float):
            data += _varint(number << 3 | 1) + struct.pack("<d", value)
        else:
            value = value.encode() if isinstance(value, str) else value
            data += _varint(number << 3 | 2) + _varint(len(value)) + value
    return data


def slow_masked_crc(data):
    crc = 0xFFFFFFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0x82F63B78 * (crc & 1)
    crc ^= 0xFFFFFFFF
    return ((crc >> 15 | crc << 17) + 0xA282EAD8) % 2**32


def event(step, *fields):
    data = message(1, float(TIME + step), 2, step, *fields)
    return b"".join(part + struct.pack("<I", slow_masked_crc(part)) for part in (struct.pack("<Q", len(data)), data))


def scalar(step, tag, value):
    return event(step, 5, message(1, message(1, tag) + b"\x15" + struct.pack("<f", value)))


def image(step, tag, content):
    return event(step, 5, message(1, message(1, tag, 4, message(4, content))))


def restart(step):
    return event(step, 7, message(1, 1))


def write(path, *parts):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"".join(parts))
    return path


def items(**values):
    return b"".join(message(1, message(1, key, 16, json.dumps(value))) for key, value in values.items())


def row(step, **values):
    return message(2, items(_step=step, _timestamp=TIME + step, **values))


def wandb_file(name, config, *records):
    data = b":W&B\xe1\xbe\x00"
    for record in (message(17, message(4, items(**config), 8, name)), *records):
        is_first = True
        while record:
            if (room := -len(data) % 32768) < 7:
                data, room = data + bytes(room), 32768
            piece, record = record[: room - 7], record[room - 7 :]
            role = bytes([(2 if record else 1) if is_first else (3 if record else 4)])
            data += struct.pack("<IH", zlib.crc32(role + piece), len(piece)) + role + piece
            is_first = False
    return data
