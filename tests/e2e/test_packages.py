"""What is installed works with the checkout and its environment out of sight."""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from lab import BUILD, ROOT, Lab, wait_until

NOBODY = 65534
pytestmark = pytest.mark.unsanitized("the bundles are of the ordinary build")


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(part, folder):
    run("cmake", "--install", BUILD, "--component", part, "--prefix", folder)


@pytest.fixture(scope="module")
def bundle():
    """Moved after it was installed, to where any user can reach it."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        install("desktop", Path(name) / "first")
        yield (Path(name) / "first").rename(Path(name) / "moved 100% $HOME")


@pytest.fixture
def newcomer(root, bundle):
    """A user without privileges, who sees neither the checkout nor its environment."""
    home = Path(tempfile.mkdtemp(dir=bundle.parent))
    lab = Lab(home)
    os.chown(home, NOBODY, NOBODY)
    lab.env = {"HOME": str(home), "PATH": f"{home}/.local/bin:/usr/bin:/bin", "LANG": "C.UTF-8"}
    cover = "mount -t tmpfs -o size=4k tmpfs"
    hide = f'{cover} "$1" && {{ [ ! -d "$2" ] || {cover} "$2"; }} && shift 2 && exec "$@"'
    lab.prefix = ["unshare", "--mount", "sh", "-c", hide, "sh", ROOT, sys.prefix]
    lab.prefix += ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
    lab.programs = bundle / "bin"
    yield lab
    lab.close()


def test_the_desktop_bundle_opens_its_window_and_runs_the_demo(newcomer, display):
    newcomer.env["DISPLAY"] = display
    window = newcomer.start("thresher-gui", "--demo", stderr=subprocess.PIPE)
    search = ["xdotool", "search", "--onlyvisible", "--class", "thresher"]
    wait_until(lambda: window.poll() is not None or subprocess.run(search, env=newcomer.env).returncode == 0)
    assert window.poll() is None, window.stderr.read()
    wait_until(lambda: newcomer.json("experiment", "list"))
    experiment = newcomer.json("experiment", "wait", 1)
    assert experiment["best_metric"] > 0.8
    assert experiment["trial_counts"]["stopped"] > 10
    window.terminate()
    assert not [line for line in window.communicate()[1].splitlines() if "fontconfig" in line.lower() or "xkb" in line]


def test_the_bundle_registers_with_the_desktop_and_the_shell_and_undoes_that(newcomer, bundle):
    as_newcomer = lambda *command: run(*newcomer.prefix, *command, env=newcomer.env, cwd="/")  # noqa: E731
    as_newcomer(bundle / "bin/thresher-register")
    data = newcomer.folder / ".local/share"
    program = f"{bundle.parent}/moved 100%% \\\\$HOME/bin/thresher-gui"
    assert f'Exec="{program}" %F' in (data / "applications/thresher.desktop").read_text().splitlines()
    assert (data / "icons/hicolor/scalable/apps/thresher.svg").read_text().startswith("<svg")
    complete = '. "$0"; COMP_WORDS=(thresher "$@"); COMP_CWORD=$#; _thresher; echo "${COMPREPLY[@]}"'
    for words, offers in ((["agent", "d"], "drain disable"), (["run", "a.yaml", "--cp"], "--cpu-slots"), (["br"], "")):
        assert (
            as_newcomer("bash", "-c", complete, data / "bash-completion/completions/thresher", *words) == offers + "\n"
        )
    older = shutil.copytree(bundle / "bin", bundle.parent / "older/bin")
    as_newcomer(older / "thresher-register", "--undo")
    assert (data / "applications/thresher.desktop").exists() and (newcomer.folder / ".local/bin/thresher").exists()
    as_newcomer(bundle / "bin/thresher-register", "--undo")
    assert not [file for file in (newcomer.folder / ".local").rglob("*") if not file.is_dir()]


def test_the_notices_name_every_library_with_its_licence(bundle):
    notices = (bundle / "share/doc/thresher/third-party-desktop.txt").read_text()
    for words in ("qt6-charts", "zeromq", "rclone", "nlohmann_json", "GNU LESSER GENERAL PUBLIC LICENSE"):
        assert words in notices
    assert "outside conda" not in notices
    assert "Apache License" in (bundle / "share/doc/thresher/LICENSE").read_text()
    assert not list(bundle.rglob("libtorch*"))


def test_the_agent_bundle_is_small_and_stands_alone(newcomer, bundle):
    folder = bundle.parent / "agent"
    install("agent", folder)
    assert sum(file.stat().st_size for file in folder.rglob("*")) < 30e6
    key = run(*newcomer.prefix, folder / "bin/thresher-agentd", "--print-key", env=newcomer.env, cwd="/")
    assert len(bytes.fromhex(key)) == 32


@pytest.mark.needs_torch
def test_the_trainer_bundle_adds_the_libtorch_demo(newcomer, bundle):
    both = Path(shutil.copytree(bundle, bundle.parent / "both"))
    install("trainer", both)
    newcomer.programs = both / "bin"
    experiment = newcomer.json("demo", "--set", "searcher.max_trials=1", "--set", "searcher.max_length.epochs=1")
    assert "libtorch networks" in experiment["description"]
    assert experiment["best_metric"] > 0.1
    sources = [line.split("\t")[1] for line in (both / "share/thresher/trainer-files.txt").read_text().splitlines()]
    assert all((both / source).resolve().is_relative_to(both) and (both / source).exists() for source in sources)


PROJECT = """
cmake_minimum_required(VERSION 3.22)
project(Mine CXX)
find_package(Thresher 0.1 REQUIRED {})
add_executable(trial trial.cpp)
target_link_libraries(trial PRIVATE Thresher::{})
"""
TRIAL = """
#include <thresher/core.h>
int main() {
    thresher::core::Context context;
    context.reportValidationMetrics(1, {{"loss", context.info().hparams.get("x", 0.0)}});
}
"""


def test_a_separate_project_builds_a_trial_against_the_installed_package(lab, bundle):
    # Make cannot take that bundle's name.
    prefix = lab.folder / "prefix"
    for part in ("lib/cmake", "share/thresher/sdk"):
        shutil.copytree(bundle / part, prefix / part)
    (lab.code / "CMakeLists.txt").write_text(PROJECT.format("", "Core"))
    (lab.code / "trial.cpp").write_text(TRIAL)
    configure = ["cmake", "-GNinja", "-S", lab.code, f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_UNITY_BUILD=ON"]
    run(*configure, "-B", lab.folder / "core", env={**os.environ, "CXXFLAGS": ""})
    run("cmake", "--build", lab.folder / "core")
    lab.write(entrypoint=[str(lab.folder / "core/trial")], hyperparameters={"x": 0.125})
    lab.programs = bundle / "bin"
    assert lab.run()["best_metric"] == 0.125

    (lab.code / "CMakeLists.txt").write_text(PROJECT.format("COMPONENTS Trainer", "Trainer"))
    run(*configure, "-B", lab.folder / "trainer")
    assert "thresher_trainer" in run("ninja", "-C", lab.folder / "trainer", "-t", "commands", "trial")


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_the_python_package_installs_beside_a_real_determined(tmp_path, way):
    clone = tmp_path / "clone"
    shutil.copytree(ROOT / "trainer/python", clone / "trainer/python", ignore=shutil.ignore_patterns("build", "*-info"))
    if way == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-build-isolation", "-w", tmp_path, clone / "trainer/python")
        (source,) = tmp_path.glob("*.whl")
        assert any(name.endswith("LICENSE") for name in zipfile.ZipFile(source).namelist())
    else:
        for words in (["init"], ["add", "."], ["-c", "user.name=a", "-c", "user.email=a@a", "commit", "-m", "a"]):
            run("git", "-C", clone, *words)
        source = f"git+file://{clone}#subdirectory=trainer/python"
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    theirs = next((tmp_path / "venv").glob("lib/python3*/site-packages")) / "determined"
    theirs.mkdir()
    (theirs / "__init__.py").write_text("whose = 'theirs'")
    run(tmp_path / "venv/bin/pip", "install", source)
    script = (
        "import determined, thresher.client, thresher.drafting.draft; thresher.core.init(); print(determined.whose)"
    )
    assert run(tmp_path / "venv/bin/python", "-I", "-c", script).splitlines()[-1] == "theirs"
