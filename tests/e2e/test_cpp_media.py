"""Media from the C++ Core API."""

import json
import struct
import wave
import zlib

from lab import BUILD


def test_the_cpp_core_api_reports_every_kind_of_media(lab):
    lab.write(entrypoint=[str(BUILD / "tests/core_worker"), "media"])
    assert ["'lost'" in warning for warning in lab.run()["warnings"] if "not kept" in warning] == [True]
    folder = lab.folder / "media"
    listed = lab.json("trial", "media", 1, "-o", folder)
    assert [(one["name"], one["step"], one["kind"]) for one in listed] == [
        ("../picture", 3, "image"),
        ("note", 3, "text"),
        ("rows", 3, "table"),
        ("sound", 3, "audio"),
        ("spread", 3, "histogram"),
    ]
    picture, note, rows, sound, spread = (folder / one["path"] for one in listed)
    assert picture.relative_to(folder).as_posix() == "_.._picture/3.png"
    png = picture.read_bytes()
    assert struct.unpack(">IIBB", png[16:26]) == (200, 150, 8, 2)
    assert png[-16:-12] == struct.pack(">I", zlib.crc32(png[37:-16]))
    pixels = bytes(index % 251 for index in range(90_000))
    assert zlib.decompress(png[41:-16]) == b"".join(b"\0" + pixels[at : at + 600] for at in range(0, 90_000, 600))
    assert note.read_text() == "größer"
    assert json.loads(rows.read_text()) == {"columns": ["a", "b"], "rows": [[1, "x"], [0.5, "y"]]}
    with wave.open(str(sound)) as opened:
        assert (opened.getframerate(), struct.unpack("<4h", opened.readframes(4))) == (8000, (-32767, 0, 32767, 0))
    histogram = json.loads(spread.read_text())
    assert (histogram["edges"][0], histogram["edges"][-1]) == (-1, 3)
    assert {index: count for index, count in enumerate(histogram["counts"]) if count} == {0: 1, 16: 1, 63: 1}
