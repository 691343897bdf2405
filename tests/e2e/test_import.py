"""`thresher import`, on files like those of TensorBoard and W&B."""

from record_files import image, items, message, picture, restart, row, scalar, wandb_file, write

SECRET = "hf_a1B2c3D4e5F6g7H8i9J0k1L2"


def contents(folder):
    return {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in folder.rglob("*") if file.is_file()}


def points(lab, trial):
    found = [one for one in lab.json("trial", "metrics", trial) if one["group"] != "machine"]
    return sorted((one["group"], one["name"], one["step"], one["value"]) for one in found)


def imported(lab, *arguments):
    experiment = lab.json("import", *arguments)
    assert experiment["state"] == "completed"
    return experiment, {trial["hparams"]["imported_from"]: trial for trial in lab.trials(experiment["id"])}


def test_tensorboard_folders(lab):
    old = lab.folder / "old runs"
    lost = [scalar(2, "loss", 9), image(2, "a", picture(9))]
    write(old / "torch/events.out.tfevents.1", scalar(1, "loss", 4), image(1, "a", picture(1)), *lost)
    write(old / "torch/events.out.tfevents.2", restart(2), scalar(2, "loss", 3), scalar(3, "loss", 2)[:-1])
    write(old / "torch/loss_val/events.out.tfevents.1", scalar(2, "loss", 0.5))
    write(old / "torch/hparams.yaml", b"lr: 0.1\nsizes: !!python/tuple\n- 1\n- 2\nmodel:\n  depth: 3\n")
    write(old / "keras/train/events.out.tfevents.1", scalar(0, "epoch_loss", 2))
    write(old / "keras/validation/events.out.tfevents.1", scalar(0, "epoch_loss", 0.25))
    before = contents(old)
    experiment, trials = imported(lab, old, "--metric", "val_loss")
    torch, keras = trials["torch"]["id"], trials["keras"]["id"]
    assert (experiment["best_trial"], experiment["best_metric"]) == (keras, 0.25)
    assert points(lab, keras) == [("training", "epoch_loss", 0, 2), ("validation", "val_loss", 0, 0.25)]
    expected = [("training", "loss", 1, 4), ("training", "loss", 2, 3), ("validation", "val_loss", 2, 0.5)]
    assert points(lab, torch) == expected
    assert {one["time"] for one in lab.json("trial", "metrics", keras) if one["group"] != "machine"} == {
        "2020-09-13T12:26:40.000Z"
    }
    assert [(one["name"], one["step"]) for one in lab.json("trial", "media", torch)] == [("a", 1)]
    assert (trials["torch"]["hparams"]["sizes"], trials["keras"]["hparams"]["lr"]) == ([1, 2], None)
    assert lab.logs(torch).count("torch/events.out.tfevents.2 is cut short") == 1
    assert contents(old) == before


def test_wandb_runs(lab):
    old = lab.folder / "wandb"
    files = {"kept": "media/a.png", "missing": "media/b.png", "outside": "../../private.png"}
    records = [
        message(12, message(2, "val/*", 4, "epoch")),
        row(0, loss=2, by={"class": 1}),
        message(13, message(1, 1, 3, f"token: {SECRET[:9]}")),
        message(13, message(1, 1, 3, f"{SECRET[9:]}\n")),
        row(10, **{"epoch": 1, "val/loss": 0.5, "loss": 1}),
        row(20, **{name: {"_type": "image-file", "path": path} for name, path in files.items()}),
        message(5, items(late=1)),
        message(3, items(loss=1, test_score=0.75)),
        message(18, b""),
    ]
    write(old / "offline-run-1/run-1.wandb", wandb_file("first", {"lr": 0.1, "hub_token": SECRET}, *records))
    write(old / "offline-run-1/files/media/a.png", picture(1))
    write(old / "private.png", picture(2))
    write(old / "offline-run-2/run-2.wandb", wandb_file("second", {"lr": 0.2}, row(0, loss=3), row(1, loss=4))[:-5])
    _, trials = imported(lab, old)
    first, second = trials["first"], trials["second"]
    assert first["hparams"] == {"lr": 0.1, "late": 1, "imported_from": "first"}
    assert points(lab, first["id"]) == [
        ("summary", "test_score", 20, 0.75),
        ("training", "by.class", 0, 1),
        ("training", "epoch", 10, 1),
        ("training", "loss", 0, 2),
        ("training", "loss", 10, 1),
        ("validation", "val/loss", 1, 0.5),
    ]
    assert [(one["name"], one["step"]) for one in lab.json("trial", "media", first["id"])] == [("kept", 20)]
    for words in ("token: SECRET_REMOVED", "b.png is missing", "not among the run's files"):
        assert words in lab.logs(first["id"])
    assert points(lab, second["id"]) == [("training", "loss", 0, 3)]
    assert "run-2.wandb is cut short" in lab.logs(second["id"])
    lab.cli("shutdown")
    assert not [file for file, (content, _) in contents(lab.workspace).items() if SECRET.encode() in content]


def test_nothing_to_import(lab):
    assert "no TensorBoard event file" in lab.cli("import", lab.code, status=2).stderr
    assert "missing" in lab.cli("import", "missing", status=2).stderr
    assert lab.json("experiment", "list") == []


def test_an_invalid_hparams_file_is_told_of(lab):
    write(lab.code / "old/events.out.tfevents.1", scalar(1, "loss", 1))
    write(lab.code / "old/hparams.yaml", b"lr: 0.5\nsizes: [1, 2")
    lab.cli("import", lab.code / "old")
    assert lab.json("trial", "show", 1)["hparams"] == {"lr": 0.5, "imported_from": "old"}
    assert "Left out of the config: sizes." in lab.logs()
