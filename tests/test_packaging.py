"""Hotfoot as people install it, run from outside the checkout. Nothing is downloaded."""

import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.cli.processes import serving, visit

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
OFFLINE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check")


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *arguments, *OFFLINE], check=True)


def needed_by(requirements):
    names = set()
    for requirement in map(Requirement, requirements):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            names |= {canonicalize_name(requirement.name)} | needed_by(distribution(requirement.name).requires or [])
    return names


@pytest.fixture
def repository(tmp_path):
    """The files as they are now, committed, so that .gitignore has its say."""
    copy = tmp_path / "repository"
    shutil.copytree(ROOT / "src", copy / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Package"]):
        subprocess.run([*git, *command], cwd=copy, check=True)
    return copy


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_install_runs_the_demo(route, repository, tmp_path, home):
    source = f"git+{repository.as_uri()}"
    if route == "wheel":
        pip("wheel", repository, "--wheel-dir", tmp_path)
        (source,) = tmp_path.glob("hotfoot-*.whl")
    prefix = tmp_path / "venv"
    venv.create(prefix, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", {"base": prefix, "platbase": prefix})
    site, python = Path(paths["purelib"]), shutil.which("python", path=paths["scripts"])
    pip("install", source, "--target", site, "--no-compile")
    # Only the declared dependencies are lent to it, so a missing one shows.
    for package in map(distribution, needed_by(PROJECT["dependencies"])):
        for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (site / top).exists():
                (site / top).symlink_to(package.locate_file(top))
    with serving(python, "-I", site / "bin" / "hotfoot", "demo", "--no-browser", cwd=tmp_path) as demo:
        assert "Mei Ling" in visit(demo["links"]["gm"])
    shipped, written = (
        {file.relative_to(base) for file in base.rglob("*.*") if file.suffix != ".pyc"}
        for base in (site / "hotfoot", repository / "src" / "hotfoot")
    )
    assert shipped == written


def on(machine, lines):
    requirements = (Requirement(line) for line in lines if not line.startswith("#"))
    return [each for each in requirements if each.marker is None or each.marker.evaluate(machine)]


def pins_on(machine):
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [(canonicalize_name(pin.name), str(pin.specifier).removeprefix("==")) for pin in on(machine, lines)]
    assert len(dict(pins)) == len(pins)
    return dict(pins)


@pytest.mark.parametrize(
    ("system", "processor"), [("linux", "x86_64"), ("darwin", "x86_64"), ("darwin", "arm64"), ("win32", "AMD64")]
)
def test_every_dependency_is_pinned(system, processor):
    machine = {"sys_platform": system, "platform_machine": processor}
    pins = pins_on(machine)
    for requirement in on(machine, PROJECT["dependencies"]):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier


def test_an_intel_mac_gets_the_last_cryptography_with_a_wheel_for_it():
    mac = {"sys_platform": "darwin", "platform_machine": "x86_64"}
    (wanted,) = (each for each in on(mac, PROJECT["dependencies"]) if each.name == "cryptography")
    assert (pins_on(mac)["cryptography"], "49.0.0" in wanted.specifier) == ("48.0.1", False)


def test_start_runs_without_a_shell_and_passes_on_the_exit_status(home, tmp_path):
    # The real set-up would rebuild the checkout's .venv, if these tests run under another Python.
    programs = sysconfig.get_path("scripts")
    (tmp_path / "make_venv.py").write_text(f"import pathlib\nBIN = pathlib.Path({programs!r})\ndef set_up(dev): pass\n")
    shutil.copy(ROOT / "scripts" / "start.py", tmp_path)

    def start(*arguments):
        command = [sys.executable, "start.py", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert (start("list").returncode, start("show", "nothing").returncode) == (0, 1)
    assert "--no-browser" in start("--port=1", "--help").stdout
