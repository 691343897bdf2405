"""Files of metrics give each point once, however they are written."""

import os

import pytest
from thresher.plain.sources.metric_files import MetricFiles
from thresher.plain.sources.old_files import old_files
from thresher.plain.sources.rows import AmbiguousTable
from thresher.plain.sources.tables import TableFile

TABLE = "epoch,loss,précision\n1,0.5,\n2,1E-4,0.75\n"


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.encode(),
        TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
        TABLE.encode("utf-16"),
        TABLE.replace(",", ";").replace(".", ",").encode(),
        TABLE.replace(",", "\t").encode(),
        TABLE.replace("0.5", '"0,5"').replace(",loss", ", loss").encode(),
        ("My run\n\n" + TABLE + ",,\n").encode(),
    ],
)
def test_a_table_reads_the_same_however_it_is_saved_and_while_it_grows(tmp_path, saved):
    table, readings = TableFile(tmp_path / "a.csv"), []
    for size in range(len(saved) + 1):
        (tmp_path / "a.csv").write_bytes(saved[:size])
        readings += table.read(is_final=size == len(saved))
    assert [(one.epoch, one.values) for one in readings] == [(1, {"loss": 0.5}), (2, {"loss": 1e-4, "précision": 0.75})]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,0.5\n", "must name"),
        ("a,a\n1,2\n", "two columns"),
        ("a,b\n1,0,5\n", "more cells"),
        ("a;b\n1;1.234,5\n", "thousands"),
    ],
)
def test_an_ambiguous_table_names_the_cause(tmp_path, text, cause):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(AmbiguousTable, match=cause):
        TableFile(tmp_path / "a.csv").read(is_final=True)


def rows_of(folder, name, old, versions, **options):
    """What is read as a file that held `old` comes to hold each version."""
    file, places = folder / name, [str(folder)]
    if old is not None:
        file.write_text(old)
        os.utime(file, (1, 1))
    files, readings = MetricFiles(places, "auto", old_files(places, "auto"), pytest.fail, is_named=False, **options), []
    for moment, text in enumerate(versions, 2):
        file.write_text(text)
        os.utime(file, (moment, moment))
        readings += files.read(is_urgent=True)
    return [(one.epoch, one.values) for one in readings + files.read(is_final=True)]


HEAD, ONE, TWO = "epoch,loss\n", "1,0.9\n", "2,0.8\n"


@pytest.mark.parametrize(
    ("old", "versions"),
    [
        (None, [HEAD, HEAD + ONE, "", HEAD, HEAD + ONE + TWO]),
        (None, [HEAD + ONE, HEAD + TWO]),
        (None, [HEAD + ONE, HEAD + TWO + ONE]),
        (None, [HEAD + ONE, "loss,epoch,note\n0.90,1.0,\n0.8,2,ok\n"]),
        (None, [HEAD + ONE + "loss,epoch\n0.8,2\n"]),
        (None, [HEAD + "1,tensor(0.9)\n2,\"tensor(0.8000, device='cuda:0')\""]),
        (HEAD + "1,0.1\n", [HEAD + "1,0.1\n" + ONE, HEAD + "1,0.1\n" + ONE + TWO]),
        (HEAD + "1,0.1\n", ["epoch,loss,note\n1,0.10,\n1,0.9,\n2,0.8,\n"]),
        (HEAD + ONE + "2,0.1\n", [HEAD + ONE + TWO]),
        (HEAD + ONE + TWO, [HEAD + ONE, HEAD + ONE + TWO]),
        (HEAD + ONE + TWO, [HEAD + ONE + TWO]),
        (HEAD + "1,0.1\n" * 50_000, [HEAD + "1,0.1\n" * 50_000 + ONE + TWO]),
        (None, ['epoch,note,loss\n1,"two\nlines",0.9\n2,,0.8\n']),
        (None, ["epoch,metric,value\n1,loss,0.9\n2,loss,0.8\n"]),
    ],
    ids=[
        "caught while it is written again",
        "started afresh",
        "sorted",
        "with a new column",
        "with a second header",
        "tensors",
        "after old rows",
        "old rows written anew",
        "over an old run that began alike",
        "step by step over the same run",
        "at once over the same run",
        "after many old rows",
        "a line break in a cell",
        "a column of names",
    ],
)
def test_each_new_row_counts_once(tmp_path, old, versions):
    assert rows_of(tmp_path, "any.csv", old, versions) == [(1, {"loss": 0.9}), (2, {"loss": 0.8})]


def test_a_copy_of_an_old_table_is_old(tmp_path):
    (tmp_path / "log.csv").write_text(HEAD + "1,0.1\n")
    assert rows_of(tmp_path, "log.bak.csv", None, [HEAD + "1,0.1\n", HEAD + "1,0.1\n" + ONE]) == [(1, {"loss": 0.9})]


@pytest.mark.parametrize(
    ("name", "text", "values"),
    [
        ("a.csv", "# my run\n" + HEAD + ONE, {"loss": 0.9}),
        ("val.csv", HEAD + ONE, {"val_loss": 0.9}),
        ("best.csv", HEAD + ONE, {"best_loss": 0.9}),
        ("a.log.json", '{"lr": 0.1}\n{"epoch": 1, "loss": 0.9}\n', {"loss": 0.9}),
    ],
)
def test_a_files_name_and_its_first_lines_count(tmp_path, name, text, values):
    assert rows_of(tmp_path, name, None, [text.partition("\n")[0] + "\n", text])[-1] == (1, values)


def test_a_cell_that_is_filled_in_later_counts_then(tmp_path):
    versions = ["epoch,loss,val_loss\n1,0.5,\n", "epoch,loss,val_loss\n1,0.5,0.6\n"]
    assert rows_of(tmp_path, "a.csv", None, versions) == [(1, {"loss": 0.5}), (1, {"val_loss": 0.6})]


def test_a_resumed_table_without_epochs_adds_only_its_new_rows(tmp_path):
    versions = ["loss\n0.9\n", "loss\n0.9\n0.8\n"]
    assert rows_of(tmp_path, "log.csv", versions[0], versions, is_resumed=True) == [(None, {"loss": 0.8})]


@pytest.mark.parametrize("name", ["log.txt", "scalars.json", "a.jsonl"])
def test_json_lines_are_a_table(tmp_path, name):
    text = '{"epoch": 1, "mode": "val", "loss": 0.5}\nsaved\n{"epoch": 2, "train": {"loss": 2}, "file": "a"}\n'
    assert rows_of(tmp_path, name, None, [text]) == [(1, {"val_loss": 0.5}), (2, {"train/loss": 2})]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("out.csv", "id,label,loss\n1,0,0.5\n"),
        ("a.csv", "x,y\n1,2\n"),
        ("config.json", '{"loss": 1}\n'),
        ("a.log", "1,2\n"),
    ],
)
def test_other_files_are_left_alone(tmp_path, name, text):
    assert rows_of(tmp_path, name, None, [text]) == []
