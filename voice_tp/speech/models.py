"""Finds the speech model and the natural voice, and fetches them when they are missing."""

import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from voice_tp.errors import UserError
from voice_tp.home import data_folder
from voice_tp.speech.download import Published, download

MODEL_NAME = "vosk-model-small-en-us-0.15"
MIRROR = f"https://huggingface.co/rhasspy/vosk-models/resolve/main/en/{MODEL_NAME}.zip"
PUBLISHER = f"https://alphacephei.com/vosk/models/{MODEL_NAME}.zip"
MODEL = Published(
    "the speech model",
    (MIRROR, PUBLISHER),
    "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
    most_bytes=50_000_000,
)
_MODEL_PARTS = ("am/final.mdl", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst")

VOICE_NAME = "en_US-ljspeech-medium"
_VOICES = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium"
VOICE_FILES = {
    "voice.onnx": Published(
        "the voice",
        (f"{_VOICES}/{VOICE_NAME}.onnx",),
        "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
        most_bytes=80_000_000,
    ),
    "voice.onnx.json": Published(
        "the voice's settings",
        (f"{_VOICES}/{VOICE_NAME}.onnx.json",),
        "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
        most_bytes=100_000,
    ),
}

_CHECKOUT = Path(__file__).parents[2]


def model_folders() -> list[Path]:
    """Where models are looked for. Downloads go to the first."""
    own = [_CHECKOUT / "models"] if (_CHECKOUT / "pyproject.toml").is_file() else []
    return [*own, data_folder() / "models", Path("models")]


def find_model(named: Path | None = None) -> Path | None:
    """A folder that the user names must hold a model; otherwise None means that there is none yet."""
    chosen = named or os.environ.get("VOICE_TP_MODEL")
    if not chosen:
        usual = (
            path for folder in model_folders() for path in (folder / MODEL_NAME, *sorted(folder.glob("*")))
        )
        return next((path for path in usual if not _missing_part(path)), None)
    folder = Path(chosen).expanduser()
    if part := _missing_part(folder):
        problem = f"it has no {part}" if folder.is_dir() else "there is no such folder"
        raise UserError(
            f"{folder} is not a small Vosk model: {problem}. Name the folder that {MODEL_NAME}.zip "
            "unpacks to, or leave out --model and VOICE_TP_MODEL to have it downloaded."
        )
    return folder


def fetch_model(model: Published = MODEL) -> Path:
    folder = model_folders()[0] / MODEL_NAME
    with appearing_whole(folder) as scratch:
        download(model, scratch / "model.zip")
        with zipfile.ZipFile(scratch / "model.zip") as archive:
            archive.extractall(scratch)
    return folder


def find_voice() -> Path | None:
    usual = (folder / VOICE_NAME / "voice.onnx" for folder in model_folders())
    return next((path for path in usual if path.is_file()), None)


def fetch_voice() -> Path:
    folder = model_folders()[0] / VOICE_NAME
    with appearing_whole(folder) as scratch:
        (scratch / VOICE_NAME).mkdir()
        for name, file in VOICE_FILES.items():
            download(file, scratch / VOICE_NAME / name)
    return folder / "voice.onnx"


def _missing_part(folder: Path) -> str | None:
    return next((part for part in _MODEL_PARTS if not os.path.isfile(folder / part)), None)  # noqa: PTH113


@contextmanager
def appearing_whole(folder: Path) -> Iterator[Path]:
    """Yields a scratch folder in which to build one of the same name, then moves that into place."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".download-", dir=folder.parent) as name:
            scratch = Path(name)
            yield scratch
            for path in filter(Path.is_file, (scratch / folder.name).rglob("*")):
                with path.open("ab") as file:
                    os.fsync(file.fileno())  # or a pulled plug could leave empty files in place
            if folder.exists():
                folder.rename(scratch / "incomplete")
            (scratch / folder.name).rename(folder)
    except OSError as error:
        raise UserError(f"I could not write {folder}: {error.strerror}.") from None
