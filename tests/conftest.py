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
