"""What becomes of the files that a plain script saves."""

import json
import textwrap

import pytest

from lab import SPACE, wait_until

# `stored(n)` holds the script until Thresher has n checkpoints of it, so that no save is overwritten unseen.
WAITING = """
import subprocess
def stored(count):
    while len(json.loads(subprocess.check_output(["thresher", "checkpoint", "list", "1", "--json"]))) < count:
        time.sleep(0.02)
def write(name, text):
    pathlib.Path(name).parent.mkdir(exist_ok=True)
    pathlib.Path(name).write_text(str(text))
"""


def run(lab, script, pattern="*.pt", **config):
    lab.write_plain(WAITING + textwrap.dedent(script), {"metric": "val_loss"}, checkpoint_pattern=pattern, **config)
    return lab.run()


def best(lab):
    lab.cli("trial", "download", 1, "--best", "-o", "best")
    files = {
        str(file.relative_to(lab.folder / "best")): file.read_text() for file in (lab.folder / "best").rglob("*.*")
    }
    return json.loads(files.pop("thresher-origin.json")), files


def saved(lab):
    return [(one["steps"], one["metric"]) for one in lab.json("checkpoint", "list", 1)]


def test_files_that_are_saved_together_are_one_checkpoint_even_if_one_comes_late(lab):
    script = """
        for epoch, loss in enumerate([0.2, 0.9, 0.5], 1):
            print(f"epoch {epoch} val_loss={loss}")
            write("d/net.pt", f"d{epoch}")
            epoch > 1 or stored(1)
            write("g/net.pt", f"g{epoch}")
            stored(epoch + 1)
    """
    run(lab, script, "*/net.pt")
    origin, files = best(lab)
    assert (origin["score"], files["d/net.pt"], files["g/net.pt"]) == (0.2, "d1", "g1")
    assert (saved(lab), lab.outputs()) == ([(1, 0.2), (1, 0.2), (2, 0.9), (3, 0.5)], {})


# Sets a file's time ahead, as if the script had been silent for that long before it.
LATE = """
def write_after(seconds, name, text):
    write("aside", text)
    os.utime("aside", (time.time() + seconds,) * 2)
    os.rename("aside", name)
"""


def test_a_file_of_the_first_save_joins_it_however_late_it_comes(lab):
    script = """
print("epoch 1 val_loss=0.2")
write("model.pt", "weights"); stored(1)
write_after(600, "optimizer.pt", "state")
"""
    run(lab, LATE + script)
    origin, files = best(lab)
    assert (origin["score"], files["model.pt"], files["optimizer.pt"]) == (0.2, "weights", "state")


@pytest.mark.parametrize(("first", "late"), [("last.pt", "last.pt"), ("words.pt", "step500.pt")])
def test_a_save_after_silent_training_does_not_join_the_best_before_it(lab, first, late):
    script = f"""
write({first!r}, "first"); stored(1)
time.sleep(0.2); print("epoch 1 val_loss=0.2")
write("best.pt", "validated"); stored(2)
write_after(600, {late!r}, "trained on")
"""
    run(lab, LATE + script, checkpoint_storage={"save_trial_latest": 9})
    names = [{file["path"] for file in one["files"]} - {"metadata.json"} for one in lab.json("checkpoint", "list", 1)]
    assert sorted(map(sorted, names)) == sorted([[first], ["best.pt"], [late]])


@pytest.mark.parametrize("name", ["ckpt_seed0_epoch{}.pt", "fold{}.pt"])
def test_the_saves_of_a_silent_script_stay_apart_though_their_names_might_be_those_of_shards(lab, name):
    script = f"""
print("epoch 1 val_loss=0.2")
for number in (1, 2, 3):
    write_after(600 * (number - 1), {name!r}.format(number), number)
    stored(1)
"""
    run(lab, LATE + script, checkpoint_storage={"save_trial_latest": 9})
    names = [{file["path"] for file in one["files"]} - {"metadata.json"} for one in lab.json("checkpoint", "list", 1)]
    assert names == [{name.format(number)} for number in (1, 2, 3)]


def test_a_file_named_best_is_kept_whatever_the_policy(lab):
    script = """
        for epoch, loss in enumerate([0.9, 0.2, 0.5], 1):
            print(f"epoch {epoch} val_loss={loss}")
            epoch > 2 or write("best.pt", loss)
            epoch == 2 or write("last.pt", loss)
            stored(epoch)
    """
    run(lab, script)
    assert best(lab)[1]["best.pt"] == "0.2"
    lab.cli("experiment", "set", 1, "save_trial_best=0", "save_trial_latest=0")
    assert lab.outputs() == {"best.pt": "0.2"}


@pytest.mark.parametrize("name", ["step{step}.pt", "model.pt"])
def test_a_periodic_save_has_its_own_step_and_a_score_only_at_a_validation(lab, name):
    script = f"""
        for step in range(1, 13):
            time.sleep(0.2)
            print(f"step {{step}} loss=1.0")
            step % 3 or print(f"step {{step}} val_loss={{[0.9, 0.2, 0.5, 0.8][step // 3 - 1]}}")
            if step % 4 == 0:
                write(f"{name}", step)
                stored(step // 4)
    """
    run(lab, script)
    assert saved(lab) == [(4, None), (8, None), (12, 0.8)]
    assert [one["state"] for one in lab.json("checkpoint", "list", 1)] == ["stored"] * 3


def test_a_script_that_saves_before_it_validates_gets_the_results_that_follow(lab):
    script = """
        for epoch, loss in enumerate([0.9, 0.2, 0.5], 1):
            time.sleep(0.5)
            print(f"step {10 * epoch} loss=1")
            write("model.pt", epoch)
            stored(epoch)
            print(f"step {10 * epoch} val_loss={loss}")
    """
    run(lab, script)
    assert (saved(lab), best(lab)[1]["model.pt"]) == ([(10, 0.9), (20, 0.2), (30, 0.5)], "2")


@pytest.mark.parametrize(("losses", "score"), [([0.2, 0.9], None), ([0.9, 0.2], 0.2)])
def test_a_last_save_may_hold_earlier_weights_so_it_has_a_score_only_if_the_last_was_best(lab, losses, score):
    run(lab, f'for loss in {losses}:\n    time.sleep(0.1); print(f"val_loss={{loss}}")\nwrite("model.pt", "w")')
    assert saved(lab) == [(2, score)]


def test_what_a_pattern_does_not_match_is_kept_and_named_if_nothing_matches(lab):
    warnings = run(lab, 'print("val_loss=1"); write("out/model.safetensors", "w")')["warnings"]
    assert "*.pt matched nothing" in warnings[0]
    assert "out/model.safetensors" in warnings[0]
    assert lab.outputs() == {"out/model.safetensors": "w"}


def test_a_file_that_is_saved_once_outlasts_its_checkpoint(lab):
    script = """
        write("vocabulary.pt", "words"); stored(1)
        for epoch in (1, 2, 3):
            print(f"epoch {epoch} val_loss={1 / epoch}"); write("model.pt", epoch); stored(epoch + 1)
    """
    run(lab, script)
    assert lab.outputs() == {"vocabulary.pt": "words"}


def test_a_scripts_own_metadata_file_keeps_its_name_and_contents(lab):
    script = 'open(sys.argv[1] + "/metadata.json", "w").write("mine"); print("loss=1")'
    lab.write_plain(script, entrypoint="python3 train.py {{output_dir}}")
    lab.run()
    assert (best(lab)[1]["metadata.json"], lab.outputs()) == ("mine", {"metadata.json": "mine"})

    script = """
        with core.checkpoint.store_path({"steps_completed": 1}) as (folder, first):
            (folder / "metadata.json").write_text("mine")
        with core.checkpoint.store_path({"steps_completed": 2}) as (folder, second):
            pass
        core.checkpoint.download(second, "again")
        third = core.checkpoint.upload("again", {"steps_completed": 3})
        with core.checkpoint.restore_path(first) as one, core.checkpoint.restore_path(third) as other:
            texts = [(folder / "metadata.json").read_text() for folder in (one, other)]
        mark("got", json.dumps([texts[0], core.checkpoint.get_metadata(first), json.loads(texts[1])]))
    """
    lab.write(script, checkpoint_storage={"save_trial_latest": 3})
    lab.run()
    assert json.loads(lab.marks("got")[0]) == ["mine", {"steps_completed": 1}, {"steps_completed": 3}]


def test_a_resumed_script_has_all_files_of_its_save_and_its_table_is_not_read_twice(lab):
    script = """
        start = int(open(sys.argv[1]).read()) if sys.argv[1:] else 0
        mark("resumed", start and open("optimizer.pt").read())
        with open("metrics.csv", "a") as table:
            table.write("epoch,val_loss\\n" * (not start) + f"{start + 1},{1 / (start + 1)}\\n")
        write("last.pt", start + 1); write("optimizer.pt", f"state{start + 1}")
        gate("finish")
    """
    config = {"checkpoint_pattern": "*.pt", "resume_args": "{{checkpoint}}"}
    lab.write_plain(WAITING + textwrap.dedent(script), {"metric": "val_loss"}, **config)
    lab.create()
    wait_until(lambda: saved(lab))
    lab.cli("experiment", "pause", 1)
    lab.wait_for_trial("paused")
    lab.open_gate("finish")
    lab.cli("experiment", "resume", 1)
    lab.cli("experiment", "wait", 1)
    assert (lab.marks("resumed"), lab.curve(1, "validation", "val_loss")) == (["0", "state1"], [(1, 1), (2, 0.5)])
    assert lab.outputs() == {"metrics.csv": "epoch,val_loss\n1,1.0\n2,0.5\n"}


@pytest.mark.parametrize(("log_from", "name_from"), [(1, 0), (0, 1), (1, 1)])
def test_names_may_count_otherwise_than_the_log(lab, log_from, name_from):
    script = f"""
        for n, loss in enumerate([0.9, 0.7, 0.2, 0.5]):
            time.sleep(0.3)
            print(f"step {{n + {log_from}}} val_loss={{loss}}")
            write(f"checkpoint_{{n + {name_from}}}.pt", loss)
            stored(n + 1)
    """
    run(lab, script)
    origin, files = best(lab)
    assert (origin["score"], files[f"checkpoint_{2 + name_from}.pt"]) == (0.2, "0.2")


def test_a_file_that_is_saved_once_outlasts_a_resume(lab):
    script = """
        for epoch in (2, 3) if sys.argv[1:] else (1,):
            time.sleep(0.1)
            print(f"epoch {epoch} val_loss={1 / epoch}")
            write("model.pt", epoch)
            epoch > 1 or write("vocabulary.pt", "words")
            stored(epoch)
        sys.exit(0 if sys.argv[1:] else 3)
    """
    run(lab, script, resume_args="{{checkpoint}}", max_restarts=1)
    assert lab.outputs() == {"vocabulary.pt": "words"}


def test_a_save_waits_for_its_validation_under_a_policy_that_keeps_only_the_best(lab):
    script = """
        for epoch, loss in enumerate([0.9, 0.7, 0.2, 0.5], 1):
            time.sleep(0.5)
            write(f"model_{epoch}.pt", loss)
            stored(epoch)
            print(f"epoch {epoch} val_loss={loss}")
    """
    run(lab, script, checkpoint_storage={"save_trial_latest": 0, "save_trial_best": 1})
    kept = [one["files"] for one in lab.json("checkpoint", "list", 1) if one["state"] == "stored"]
    assert "model_3.pt" in str(kept)
    assert "model_1.pt" not in str(kept)


def test_a_final_model_does_not_share_the_score_of_the_save_before_it(lab):
    script = """
        for epoch, loss in enumerate([0.9, 0.2, 0.6], 1):
            time.sleep(0.1)
            print(f"epoch {epoch} val_loss={loss}")
            write(f"epoch_{epoch}.pt", loss)
            epoch == 3 or stored(epoch)
        time.sleep(0.02)
        write("final.pt", 0.2)
    """
    run(lab, script)
    assert saved(lab) == [(1, 0.9), (2, 0.2), (3, 0.6), (3, None)]
    assert "final.pt" in str(lab.json("checkpoint", "list", 1)[-1]["files"])


def test_an_output_folder_is_scored_by_its_newest_model(lab):
    script = """
        for epoch, loss in enumerate([0.9, 0.2, 0.6], 1):
            time.sleep(0.1)
            print(f"epoch {epoch} val_loss={loss}")
            write(f"{sys.argv[1]}/checkpoint-{epoch}/model.bin", loss)
            write(f"{sys.argv[1]}/checkpoint-{epoch}/optimizer.pt", "state" * 9)
        time.sleep(0.1)
        write(f"{sys.argv[1]}/model.bin", 0.2)
    """
    run(lab, script, None, entrypoint="python3 train.py {{output_dir}}")
    assert saved(lab) == [(3, None)]


def test_the_output_folder_of_a_run_that_was_ended_stays_when_the_trial_starts_over(lab):
    script = """
        is_first = not os.path.exists(sys.argv[2])
        write(sys.argv[2], "")
        write(sys.argv[1] + ("/first" if is_first else "/second"), "w")
        print(f"val_loss={0.9 if is_first else 0.5}")
        mark("wrote")
        is_first and gate("never")
    """
    entrypoint = ["python3", "train.py", "{{output_dir}}", str(lab.folder / "once")]
    lab.write_plain(WAITING + textwrap.dedent(script), {"metric": "val_loss"}, entrypoint=entrypoint)
    lab.create()
    lab.marks("wrote")
    lab.cli("shutdown", "--now")
    lab.cli("experiment", "wait", 1)
    assert lab.outputs() == {"first": "w", "second": "w"}


def test_a_save_between_validations_has_its_own_epoch_and_no_score(lab):
    script = """
        for epoch, loss in enumerate([0.9, 0.6, 0.3, 0.5, 0.7], 1):
            time.sleep(0.5)
            print(f"epoch {epoch} train_loss={1 / epoch}")
            if epoch % 2:
                time.sleep(0.5); print(f"epoch {epoch} val_loss={loss}")
            else:
                time.sleep(0.01); write("model.pt", epoch); stored(epoch // 2)
    """
    run(lab, script)
    assert saved(lab) == [(2, None), (4, None)]


@pytest.mark.parametrize("resume_args", [None, "{{checkpoint}}"], ids=["stopping", "promotion"])
def test_asha_ends_no_script_in_the_middle_of_a_save(lab, resume_args):
    script = """
        trial, x = int(os.environ["THRESHER_TRIAL_ID"]), os.environ["X"]
        for epoch in range(3 if sys.argv[1:] else 1, 5):
            time.sleep(0.4)
            print(f"epoch {epoch} val_loss={trial}")
            with open("best.pt", "w", buffering=1) as file:
                file.write("half\\n"); time.sleep(0.3); file.write("whole")
    """
    searcher = {"name": "async_halving", "num_rungs": 2, "divisor": 2, "max_length": {"epochs": 4}, "max_trials": 2}
    config = {"checkpoint_pattern": "last.pt", "resume_args": resume_args, "hyperparameters": SPACE}
    config["args_style"] = "env"
    lab.write_plain(textwrap.dedent(script), {**searcher, "metric": "val_loss"}, **config)
    lab.run(slots=1)
    assert [trial["state"] for trial in lab.json("trial", "list", 1)] == ["completed", "stopped"]
    assert lab.outputs(2) == {"best.pt": "half\nwhole"}


def test_a_crash_keeps_as_checkpoints_the_fresh_saves_that_a_result_has_followed(lab):
    script = """
        for epoch in (1, 2):
            time.sleep(0.1)
            print(f"epoch {epoch} val_loss={1 / epoch}")
            time.sleep(0.01); write(f"save-{epoch}/model", epoch)
        sys.exit(3)
    """
    lab.write_plain(WAITING + textwrap.dedent(script), {"metric": "val_loss"}, checkpoint_pattern="save-*")
    lab.run(status=1)
    assert ([steps for steps, _ in saved(lab)], lab.outputs()) == ([1], {"save-2/model": "2"})


def test_saves_that_come_faster_than_the_clock_pair_off_with_their_results(lab):
    script = """
        for epoch, loss in enumerate([0.9, 0.7, 0.2, *[0.5] * 8], 1):
            print(f"epoch {epoch} val_loss={loss}"); write(f"e{epoch}.pt", loss)
    """
    run(lab, script)
    origin, files = best(lab)
    assert (origin["score"], files["e3.pt"]) == (0.2, "0.2")


def test_a_pause_waits_for_the_late_file_of_a_first_save_also_after_a_resume(lab):
    script = """
        epoch = int(open(sys.argv[1]).read()) + 1 if sys.argv[1:] else 1
        print(f"epoch {epoch} val_loss={1 / epoch}")
        write("last.pt", epoch); mark("half")
        gate(f"paused-{epoch}"); time.sleep(1)
        write("optimizer.pt", f"state{epoch}"); time.sleep(0.05)
        print(f"step {epoch} loss=1")
        gate("never")
    """
    config = {"checkpoint_pattern": "*.pt", "resume_args": "{{checkpoint}}"}
    lab.write_plain(WAITING + textwrap.dedent(script), {"metric": "val_loss"}, **config)
    lab.create()
    for epoch in (1, 2):
        lab.marks("half", epoch)
        lab.cli("experiment", "pause", 1)
        lab.open_gate(f"paused-{epoch}")
        lab.wait_for_trial("paused")
        lab.cli("trial", "download", 1, "--latest", "-o", epoch)
        files = {file.name: file.read_text() for file in (lab.folder / str(epoch)).glob("*.pt")}
        assert files == {"last.pt": str(epoch), "optimizer.pt": f"state{epoch}"}
        lab.cli("experiment", "resume", 1)
