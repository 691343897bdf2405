"""Event files that grow, are cut short, or are damaged."""

import random
import threading

import pytest
from media_files import Inbox
from record_files import image, scalar, slow_masked_crc, write
from thresher.plain.sources.crc32c import masked_crc
from thresher.plain.sources.metric_files import MetricFiles

PICTURES = {step: random.Random(step).randbytes(600) for step in (1, 2, 3)}
RECORDS = [record for step in PICTURES for record in (scalar(step, "loss", step / 2), image(step, "a", PICTURES[step]))]
WHOLE = b"".join(RECORDS)
CONTENTS = [0.5, PICTURES[1], 1, PICTURES[2], 1.5, PICTURES[3]]


class Follower:
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.inbox = Inbox(folder)
        self.path = folder / "run/events.out.tfevents.1"
        self.files = MetricFiles([str(self.path.parent)], "tensorboard", {}, pytest.fail, media=self.inbox.writer)

    def read(self, content, **options):
        write(self.path, content)
        found = [reading.values["loss"] for reading in self.files.read(is_final=True, **options)]
        self.files.wait_for_media()
        kept, self.inbox.kept = self.inbox.kept, []
        return {*found, *(one["content"] for one in kept)}


def index_at(position):
    return next(index for index in range(len(RECORDS)) if position < sum(map(len, RECORDS[: index + 1])))


@pytest.mark.parametrize("size", [0, 9, 1024, 1025, 5000, 70_001])
def test_the_quick_checksum_is_the_plain_one(size, monkeypatch):
    data = random.Random(size).randbytes(size)
    assert masked_crc(data) == masked_crc(memoryview(data)) == slow_masked_crc(data)
    monkeypatch.setattr("thresher.plain.sources.crc32c._PIECE", 2000)
    assert masked_crc(data) == slow_masked_crc(data)


def test_a_file_that_grows_gives_everything_once(tmp_path):
    follower = Follower(tmp_path)
    found = [one for size in range(0, len(WHOLE) + 7, 7) for one in follower.read(WHOLE[:size], may_grow=True)]
    assert (found, follower.read(WHOLE), follower.inbox.alerts) == (CONTENTS, set(), [])


def test_a_changed_byte_costs_its_record_alone(tmp_path):
    for position in range(0, len(WHOLE), 5):
        follower = Follower(tmp_path / str(position))
        damaged = WHOLE[:position] + bytes([WHOLE[position] ^ 0x41]) + WHOLE[position + 1 :]
        assert follower.read(damaged) == set(CONTENTS) - {CONTENTS[index_at(position)]}, position
        [alert] = follower.inbox.alerts
        assert "run/events.out.tfevents.1 is damaged at byte" in alert


@pytest.mark.parametrize("left", [3, 12, 30])
@pytest.mark.parametrize("index", [2, 3])
def test_a_cut_record_with_or_without_more_after_it(tmp_path, index, left):
    cut = b"".join(RECORDS[:index]) + RECORDS[index][:left]
    follower = Follower(tmp_path / "cut")
    assert follower.read(cut) == set(CONTENTS[:index])
    assert [f"is cut short at byte {len(cut) - left:,}." in alert for alert in follower.inbox.alerts] == [True]
    for last in (5, 6):
        follower = Follower(tmp_path / f"appended-{last}")
        assert follower.read(cut + b"".join(RECORDS[4:last])) == {*CONTENTS[:index], *CONTENTS[4:last]}
        assert len(follower.inbox.alerts) == 1


def test_scalars_do_not_wait_for_media(tmp_path):
    follower, is_open = Follower(tmp_path), threading.Event()
    take = follower.inbox.request_all
    follower.inbox.request_all = lambda requests: (is_open.wait(), take(requests))
    write(follower.path, WHOLE)
    try:
        assert [reading.step for reading in follower.files.read(is_final=True)] == [1, 2, 3]
    finally:
        is_open.set()
    follower.files.wait_for_media()
    assert follower.inbox.take() == [*PICTURES.values()]
