"""Every phrase of the source has a translation, with the same places for its values."""

import re
import subprocess
from xml.etree import ElementTree

import pytest

from lab import ROOT


def places_in(text):
    return sorted(re.findall(r"%\d|\{[a-z_]+\}", text))


def flaws_of(file):
    flaws = []
    for message in ElementTree.parse(file).iter("message"):
        source, translation = message.findtext("source"), message.find("translation")
        forms = [form.text or "" for form in translation.findall("numerusform") or [translation]]
        # The singular may spell its number out.
        lacks_count = bool(re.search("%L?n", source)) != bool(re.search("%L?n", forms[-1]))
        is_whole = all(form and "(s)" not in form and places_in(form) == places_in(source) for form in forms)
        if translation.get("type") or lacks_count or not is_whole:
            flaws.append(source)
    return flaws


def updated(text, tmp_path):
    file = tmp_path / "copy.ts"
    file.write_text(text)
    subprocess.run([ROOT / "translations/update.sh", file], check=True)
    return file


@pytest.mark.parametrize("language", ["de", "en", "zh_CN"])
def test_a_translation_is_complete_and_says_who_made_it(language, tmp_path):
    text = (ROOT / f"translations/thresher_{language}.ts").read_text()
    file = updated(text, tmp_path)
    assert flaws_of(file) == []
    assert file.read_text() == text, "Run ./run exec translations/update.sh"
    assert language == "en" or "Model-translated" in text


def test_a_missing_phrase_and_a_lost_value_are_found(tmp_path):
    text = (ROOT / "translations/thresher_de.ts").read_text()
    text = text.replace("<source>Rung ladder</source>", "<source>An older phrase</source>")
    text = re.sub(r"(<source>There is no trial \{id\}\.</source>\s*<translation>)[^<]*", r"\1Es gibt ihn nicht.", text)
    assert sorted(flaws_of(updated(text, tmp_path))) == ["Rung ladder", "There is no trial {id}."]
