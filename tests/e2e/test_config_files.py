"""Configs as other tools read and write them, and the files that are made from the description of the keys."""

import json
import re

import jsonschema
import pytest
import yaml

from lab import ROOT

SCHEMA = ROOT / "resources/config.schema.json"
DETERMINED = ROOT.parent / "shared/data/determined-configs"


def test_the_schema_and_the_reference_page_are_current(lab):
    assert lab.cli("config", "schema").stdout == SCHEMA.read_text()
    assert lab.cli("config", "reference").stdout == (ROOT / "docs/config-keys.md").read_text()


@pytest.mark.parametrize(
    ("change", "is_valid"),
    [
        ({"hyperparameters": {"a": {"b": {"type": "log", "base": 10, "minval": -3, "maxval": 0}}, "c": [1]}}, True),
        ({"hyperparameters": {"a": {"b": {"type": "log", "minval": -3, "maxval": 0}}}}, False),
        ({"hyperparameters": {"a": {"type": "loguniform", "minval": 1e-5, "maxval": 1}}}, True),
        ({"hyperparameters": {"a": {"type": "int", "log": True, "minval": 1, "maxval": 8}}}, True),
        ({"hyperparameters": {"a": {"type": "double", "minval": 0, "maxval": 1, "step": 0}}}, False),
        ({"min_validation_period": {"epochs": 1}, "max_restarts": None}, True),
        ({"min_validation_period": {"epochs": 1, "batches": 1}}, False),
        ({"searcher": {"name": "random", "metric": "m"}}, False),
        ({"resources": {"slots_per_trial": -1}}, False),
        ({"resource": {}}, False),
    ],
)
def test_the_schema_agrees_with_the_checker(lab, change, is_valid):
    config = {"entrypoint": "x", "searcher": {"name": "single", "metric": "m"}, **change}
    lab.config.write_text(json.dumps(config))
    assert lab.json("config", "check", lab.config, status=0 if is_valid else 2)["ok"] == is_valid
    assert jsonschema.Draft202012Validator(json.loads(SCHEMA.read_text())).is_valid(config) == is_valid


def test_yaml_that_we_write_means_the_same_to_pyyaml(lab):
    data = "{a: 1e-4, b: '1e-4', c: no, d: 1e22, e: '010', f: 2026-01-01, g: 1:30, 'on': [-.inf, 3.0, ~]}"
    lab.config.write_text(f"entrypoint: x\nsearcher: {{name: single, metric: m}}\ndata: {data}")
    lab.create("--paused")
    expected = {"a": 1e-4, "b": "1e-4", "c": "no", "d": 1e22, "e": "010", "f": "2026-01-01", "g": "1:30"}
    written = yaml.safe_load(lab.cli("experiment", "config", 1).stdout)
    assert written["data"] == {**expected, "on": [float("-inf"), 3.0, None]}
    assert lab.cli("experiment", "config", 1, "--original").stdout == lab.config.read_text()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_saved_on_windows_loads(lab, encoding):
    text = "name: Größe\r\nentrypoint: >-\r\n  python3\r\n  x.py\r\nsearcher:\r\n  name: single\r\n  metric: m\r\n"
    lab.config.write_bytes(text.encode(encoding))
    config = lab.json("config", "check", lab.config)["config"]
    assert (config["name"], config["entrypoint"]) == ("Größe", "python3 x.py")


def test_the_preview_gives_rungs_trials_and_budget(lab):
    preview = lab.json("config", "preview", ROOT / "resources/demo/demo.yaml")
    brackets = [(bracket["trials"], bracket["rungs"], bracket["reaching"]) for bracket in preview["brackets"]]
    assert brackets == [(16, [2, 6, 18], [16, 5, 1]), (8, [6, 18], [8, 2])]
    assert (preview["rule"], preview["budget"], preview["full_budget"]) == ("promotion", 136, 432)


@pytest.mark.skipif(not DETERMINED.is_dir(), reason="Determined's example configs are not beside the checkout")
def test_determineds_own_examples_load(lab):
    files = [file for version in ("0.21.0", "0.38.1") for file in (DETERMINED / version).rglob("*.y*ml")]
    assert len(files) > 100
    for file in files:
        is_custom = re.search(r"name:\s*custom\b", file.read_text()) is not None
        assert lab.json("config", "check", file, status=2 if is_custom else 0)["ok"] != is_custom


def test_every_message_code_has_words_and_all_words_are_used():
    tables = list(ROOT.glob("common/messages/*_wording.cpp"))
    worded = set(re.findall(r'^\s+\{"(\w+\.\w+)", "', "".join(file.read_text() for file in tables), re.MULTILINE))
    areas = "|".join({code.partition(".")[0] for code in worded})
    sources = [file for folder in ("common", "searcher", "agentd", "gui") for file in (ROOT / folder).rglob("*.[ch]*")]
    text = "".join(file.read_text() for file in sources if file not in tables)
    file_names = {
        "agent.key",
        "agent.lock",
        "agent.log",
        "master.key",
        "master.lock",
        "master.log",
        "plan.spare",
        "search.yaml",
    }
    # Workspaces of earlier releases hold this one.
    worded.remove("experiment.unranked_checkpoints")
    keys = {"webhook.url", "metric.goal", "metric.name", "after.checkpoint", "after.outputs"}
    # Those of saved views, and the names of columns.
    keys |= {"table.columns", "table.isDescending", "table.sortedBy", "table.widths"}
    keys |= {"media.kind", "media.name", "media.step", "trial.hidden", "trial.name", "trial.starred", "trial.tags"}
    assert set(re.findall(rf'"((?:{areas})\.\w+)"', text)) - file_names - keys == worded
