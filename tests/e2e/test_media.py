"""Images, audio, video, histograms, tables and text, from a trial to the user's disk."""

import json
import tempfile
from pathlib import Path

from media_files import read_png
from record_files import image, picture, scalar, write
from thresher.client import Client

from lab import BIN, wait_until


def listed(lab, trial=1):
    return [(one["name"], one["step"]) for one in lab.json("trial", "media", trial)]


def fetched(lab, *names):
    media = Client(lab.workspace, BIN / "thresher").download_media(1, tempfile.mkdtemp(dir=lab.folder), *names)
    return [(one["name"], one["step"], one["kind"], Path(one["path"]).read_bytes()) for one in media]


def warnings_of(lab):
    return json.dumps(lab.json("experiment", "show", 1)["warnings"])


def test_each_kind_is_listed_and_fetched(lab):
    lab.write("""
        core.train.report_image(1, "../file", "given.png", caption="é <b>")
        assert os.path.exists("given.png")
        pathlib.Path("given.png").write_text("the next picture")
        core.train.report_image(2, "pixels", [[0, 0.2, 1]])
        core.train.report_audio(3, "sound", [0.0, 1.0], sample_rate=8000)
        core.train.report_video(4, "film", [[[0, 1]], [[1, 0]]])
        core.train.report_histogram(5, "weights", [0, 1, 2], bins=2)
        core.train.report_table(6, "answers", ["x"], [[1.5]])
        core.train.report_text(-7, "words", "größer")
        core.train.report_validation_metrics(1, {"loss": 1})
    """)
    write(lab.code / "given.png", picture(7))
    lab.run()
    media = {name: rest for name, *rest in fetched(lab)}
    assert media["../file"] == [1, "image", picture(7)]
    assert read_png(media["pixels"][2]) == ((3, 1, 1), [0, 51, 255])
    assert (*media["sound"][:2], media["sound"][2][-4:]) == (3, "audio", b"\0\0\xff\x7f")
    assert (media["film"][1], read_png(media["film"][2])) == ("video", ((2, 1, 1), [0, 255], [255, 0]))
    assert json.loads(media["weights"][2]) == {"edges": [0, 1, 2], "counts": [1, 2]}
    assert json.loads(media["answers"][2]) == {"columns": ["x"], "rows": [[1.5]]}
    assert media["words"] == [-7, "text", "größer".encode()]
    [one] = Client(lab.workspace, BIN / "thresher").media(1, "../file")
    assert (one["caption"], one["size"]) == ("é <b>", len(picture(7)))


def test_broken_and_huge_media_lose_nothing_else(lab):
    lab.write("""
        with open("/".join([os.environ["SIGNALS"], "huge.mp4"]), "wb") as file:
            file.truncate(1 << 30)
        core.train.report_image(1, "before", "given.png")
        core.train.report_video(1, "huge", file.name)
        core.train.report_image(1, "garbage", b"no picture")
        core.train.report_image(1, "half", pathlib.Path("given.png").read_bytes()[:40])
        core.train.report_image(1, "ragged", [[1, 2], [3]])
        core.train.report_image(1, "zlast", "given.png")
        core.train.report_validation_metrics(1, {"loss": 0.5})
    """)
    write(lab.code / "given.png", picture(7))
    assert lab.run()["best_metric"] == 0.5
    assert fetched(lab) == [("before", 1, "image", picture(7)), ("zlast", 1, "image", picture(7))]
    for words in ("huge", "256 MiB", "garbage", "half", "ragged"):
        assert words in lab.logs()
    assert "huge" in warnings_of(lab) and "garbage" in warnings_of(lab)


def test_media_are_listed_while_a_trial_runs_and_after_it_resumes(lab):
    lab.write("""
        import threading
        step = restore(core)
        if step == 0:
            core.train.report_text(1, "a", "first run")
            save(core, 1)
            core.train.report_text(2, "a", "first run")
            while not core.preempt.should_preempt():
                time.sleep(0.005)
            sys.exit()
        core.train.report_text(2, "a", "second run")
        child = os.fork()
        report = lambda: [core.train.report_text(step, "many", str(bool(child))) for step in range(100)]
        thread = threading.Thread(target=report)
        thread.start(), report(), thread.join()
        os.waitpid(child, 0) if child else os._exit(0)
        core.train.report_validation_metrics(2, {"loss": 1})
    """)
    lab.serve("--cpu-slots", 1)
    lab.create()
    wait_until(lambda: listed(lab) == [("a", 1), ("a", 2)])
    assert fetched(lab) == [("a", 1, "text", b"first run"), ("a", 2, "text", b"first run")]
    lab.cli("experiment", "pause", 1)
    lab.wait_for_trial("paused")
    lab.cli("experiment", "resume", 1)
    lab.cli("experiment", "wait", 1)
    assert fetched(lab, "a") == [("a", 1, "text", b"first run"), ("a", 2, "text", b"second run")]
    many = sorted((step, content) for _, step, _, content in fetched(lab, "many"))
    assert many == [(step, content) for step in range(100) for content in (b"False", b"False", b"True", b"True")]


EVENTS = [scalar(1, "val_loss", 0.5), image(1, "a", picture(1)), scalar(2, "val_loss", 0.25), image(2, "a", picture(2))]
CUT = b"".join(EVENTS) + image(3, "a", picture(3))[:-9]


def test_a_plain_scripts_event_file_that_is_cut_short(lab):
    lab.write_plain(f"pathlib.Path('events.out.tfevents.1').write_bytes({CUT!r})", {"metric": "val_loss"})
    assert lab.run()["best_metric"] == 0.25
    assert fetched(lab) == [("a", step, "image", picture(step)) for step in (1, 2)]
    assert (warnings_of(lab).count("is cut short"), lab.logs().count("is cut short")) == (1, 1)


def test_an_event_file_in_the_trials_own_folder(lab):
    lab.write(f"(core.train.get_tensorboard_path() / 'events.out.tfevents.1').write_bytes({CUT!r})")
    lab.run(status=None)
    assert lab.curve(1, "tensorboard", "val_loss") == [(1, 0.5), (2, 0.25)]
    assert fetched(lab) == [("a", step, "image", picture(step)) for step in (1, 2)]
    assert lab.logs().count("is cut short") == 1
