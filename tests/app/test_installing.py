"""An installed copy plays from another folder, with its decks and every other data file."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index")


def shipped(root):
    files = (path for folder in ("voice_tp", "decks") for path in (root / folder).rglob("*"))
    return [path for path in files if path.is_file() and path.suffix not in (".pyc", ".md")]


@pytest.fixture
def repository(tmp_path):
    copy = tmp_path / "repository"
    for path in (*shipped(ROOT), *(ROOT / name for name in ("pyproject.toml", "README.md", "LICENSE"))):
        (copy / path.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy / path.relative_to(ROOT))
    for command in ("init", "add .", "-c user.name=Test -c user.email=test@example.com commit -m Test"):
        subprocess.run(["git", *command.split()], cwd=copy, check=True, capture_output=True)
    return copy


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_plays(repository, tmp_path, way):
    source, site = f"git+{repository.as_uri()}", tmp_path / "site"
    if way == "wheel":
        subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, repository], check=True)
        (source,) = tmp_path.glob("*.whl")
    subprocess.run([*PIP, "install", *OFFLINE, "--no-compile", "--target", site, source], check=True)
    expected = {str(path.relative_to(ROOT)).removeprefix("voice_tp/") for path in shipped(ROOT)}
    assert {str(path.relative_to(site / "voice_tp")) for path in shipped(site)} == expected

    # -S keeps the editable install from standing in for anything that is missing.
    libraries = os.pathsep.join([str(site), *(path for path in sys.path if path.endswith("site-packages"))])
    command = [
        sys.executable,
        "-S",
        site / "bin" / "voice-tp",
        "play",
        "--players",
        "Ann,Bob",
        "--rules",
        "quick",
    ]
    done = subprocess.run(
        [*command, "--input", "keyboard", "--output", "text"],
        input="wrap it up\nyou pick\nright\nyou pick\npass\n",
        env=os.environ | {"PYTHONPATH": libraries},
        cwd=site.parent,
        capture_output=True,
        text=True,
    )
    assert "Ann wins the game" in done.stdout, done.stderr
