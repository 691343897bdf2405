"""Packages that tests make for themselves, so that uv needs no index."""

import textwrap

# A build backend without dependencies. It is also how `make_wheel` writes a wheel.
BACKEND = """
import os, tomllib, zipfile

def write_wheel(folder, name, version, files, needs=(), scripts=None):
    info = f"{name}-{version}.dist-info"
    files = {
        **files,
        f"{info}/METADATA": f"Metadata-Version: 2.1\\nName: {name}\\nVersion: {version}\\n"
        + "".join(f"Requires-Dist: {one}\\n" for one in needs),
        f"{info}/WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n",
        f"{info}/entry_points.txt": "[console_scripts]\\n" + "\\n".join(map("=".join, (scripts or {}).items())),
    }
    files[f"{info}/RECORD"] = "".join(f"{path},,\\n" for path in [*files, f"{info}/RECORD"])
    wheel = f"{name}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(folder, wheel), "w") as archive:
        for path, text in files.items():
            archive.writestr(zipfile.ZipInfo(path), text)
    return wheel

def build_wheel(folder, *_, **__):
    project = tomllib.load(open("pyproject.toml", "rb"))["project"]
    if os.path.exists("on_build.py"):
        exec(open("on_build.py").read(), {})
    files = {project["name"] + ".pth": os.path.abspath("src")}
    return write_wheel(
        folder, project["name"], project["version"], files, project.get("dependencies", ()), project.get("scripts")
    )

build_editable = build_wheel
"""
_backend = {}
exec(BACKEND, _backend)


def make_wheel(folder, name, version="1.0", needs=(), text=""):
    """Its module has VERSION, and its program prints that and the environment that it runs in."""
    folder.mkdir(parents=True, exist_ok=True)
    module = f"import sys\nVERSION = {version!r}\ndef main(): print(VERSION, sys.prefix)\n{text}"
    return folder / _backend["write_wheel"](
        folder, name, version, {f"{name}.py": module}, needs, {name: f"{name}:main"}
    )


def make_project(folder, name, needs=(), text="", more="", on_build=""):
    """A package with its module in src. `on_build` runs whenever it is built."""
    (folder / "src").mkdir(parents=True, exist_ok=True)
    (folder / f"src/{name}.py").write_text(f"def main(): print(__file__)\n{text}")
    (folder / "backend.py").write_text(BACKEND)
    if on_build:
        (folder / "on_build.py").write_text(on_build)
    project = f"""
        [project]
        name = "{name}"
        version = "0.1"
        requires-python = ">=3.8"
        dependencies = {list(needs)}
        scripts = {{{name} = "{name}:main"}}
        [build-system]
        requires = []
        build-backend = "backend"
        backend-path = ["."]
    """
    (folder / "pyproject.toml").write_text(textwrap.dedent(project) + more)
