"""Every phrase of the source has a translation, with the same places for its values."""

import re
import subprocess
from xml.etree import ElementTree

import pytest

from lab import ROOT


def flaws_of(file):
    flaws = []
    for message in ElementTree.parse(file).iter("message"):
        source, translation = message.findtext("source"), message.find("translation")
        places = [sorted(re.findall(r"%\d|\{[a-z_]+\}", text)) for text in (source, translation.text or "")]
        if translation.get("type") or not translation.text or places[0] != places[1]:
            flaws.append(source)
    return flaws


def updated(text, tmp_path):
    file = tmp_path / "copy.ts"
    file.write_text(text)
    subprocess.run([ROOT / "translations/update.sh", file], check=True)
    return file


@pytest.mark.parametrize("language", ["de", "zh_CN"])
def test_a_translation_is_complete_and_says_who_made_it(language, tmp_path):
    text = (ROOT / f"translations/thresher_{language}.ts").read_text()
    file = updated(text, tmp_path)
    assert flaws_of(file) == []
    assert file.read_text() == text, "Run ./run exec translations/update.sh"
    assert "Model-translated" in text


def test_a_missing_phrase_and_a_lost_value_are_found(tmp_path):
    text = (ROOT / "translations/thresher_de.ts").read_text()
    text = text.replace("<source>Rung ladder</source>", "<source>An older phrase</source>")
    text = re.sub(r"(<source>There is no trial \{id\}\.</source>\s*<translation>)[^<]*", r"\1Es gibt ihn nicht.", text)
    assert sorted(flaws_of(updated(text, tmp_path))) == ["Rung ladder", "There is no trial {id}."]
