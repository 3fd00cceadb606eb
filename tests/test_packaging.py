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


def test_every_dependency_is_pinned():
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = {canonicalize_name(name): version for name, _, version in (line.partition("==") for line in lines)}
    for requirement in map(Requirement, PROJECT["dependencies"]):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier
