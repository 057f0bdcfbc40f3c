"""Fetch every missing model that the installed packages can use, and list them."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from voice_tp.errors import UserError
from voice_tp.models import catalogue, folders
from voice_tp.models.rewriting import REWRITERS
from voice_tp.speech.models import MODEL_NAME, fetch_model, find_model


def register(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=run)


def run(_: argparse.Namespace) -> int:
    problems = [_provide(f"{MODEL_NAME}, for hearing", find_model, fetch_model)]
    for model in catalogue.OPTIONAL:
        title = f"{model.name}, for {model.purpose}"
        if model.is_usable:
            problems.append(_provide(title, partial(folders.find, model), partial(folders.fetch, model)))
        else:
            print(f"{title}: not needed without {model.runs_on}, which the extra `all` installs")
    for model, rewrite in REWRITERS:
        if folder := folders.find(model):
            rewrite(folder)  # now, since the appliance's service may not write there
    if any(problems):
        raise UserError(" ".join(filter(None, problems)))
    return 0


def _provide(title: str, find: Callable[[], Path | None], fetch: Callable[[], Path]) -> str:
    """Returns what went wrong, if anything, so that one failure does not stop the rest."""
    try:
        print(f"{title}: {find() or fetch()}", flush=True)
    except UserError as problem:
        print(f"{title}: missing", flush=True)
        return str(problem)
    return ""
