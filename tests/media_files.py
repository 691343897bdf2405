"""Reads media back, and stands in for the supervisor that would take them."""

import struct
import zlib

from thresher._media import MediaWriter


def read_png(data):
    """Its width, height and channels, and each frame's pixels. Rows must be unfiltered."""
    assert data[:8] == b"\x89PNG\r\n\x1a\n"
    position, frames = 8, []
    while position < len(data):
        size, name = struct.unpack_from(">I4s", data, position)
        content = data[position + 8 : position + 8 + size]
        assert struct.unpack_from(">I", data, position + 8 + size)[0] == zlib.crc32(name + content)
        position += size + 12
        if name == b"IHDR":
            width, height, _, colours = struct.unpack_from(">IIBB", content)
            channels = {0: 1, 2: 3, 6: 4}[colours]
        elif name in (b"IDAT", b"fdAT"):
            rows = bytearray(zlib.decompress(content if name == b"IDAT" else content[4:]))
            assert not any(rows[:: width * channels + 1])
            del rows[:: width * channels + 1]
            frames.append(list(rows))
    return (width, height, channels), *frames


class Inbox:
    """What a MediaWriter has sent: `kept` has each request, with its file's `content`."""

    def __init__(self, folder):
        self.folder = folder / "media"
        self.folder.mkdir()
        self.kept, self.alerts = [], []
        self.writer = MediaWriter(self, self.folder)

    def request(self, kind, text):
        assert kind == "alert"
        self.alerts.append(text)

    def request_all(self, requests):
        for request in requests:
            file = self.folder / request["file"]
            self.kept.append({**request, "content": file.read_bytes()})
            file.unlink()

    def take(self):
        assert not self.alerts
        kept, self.kept = self.kept, []
        return [one["content"] for one in kept]
