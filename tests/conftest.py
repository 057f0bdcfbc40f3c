import fcntl
from pathlib import Path

import pytest

from voice_tp.speech.models import find_model

ROOT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real saves and settings."""
    folder = tmp_path / "home"
    monkeypatch.setenv("VOICE_TP_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def turn(request, tmp_path_factory):
    """A real-time test has the machine to itself, since a busy one drops audio. The rest share it."""
    alone = request.node.get_closest_marker("real_time")
    with (tmp_path_factory.getbasetemp().parent / "voice-tp-turn").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
        yield


@pytest.fixture(scope="session")
def model_folder():
    folder = find_model()
    if folder is None:
        pytest.fail("The speech model is missing: scripts/test fetches it.")
    return folder


@pytest.fixture(scope="session")
def shared():
    """Other people's recordings and question files, which cannot ship with the project."""
    folder = ROOT.parent / "shared"
    if not (folder / "hearing").is_dir():
        pytest.skip("no evaluation data beside the checkout")
    return folder
