"""What Linux says of a process and its children."""

import os
import re
from pathlib import Path


def family(pid: int) -> list[int]:
    try:
        lists = [(task / "children").read_text() for task in Path(f"/proc/{pid}/task").iterdir()]
    except OSError:  # it has just ended
        return [pid]
    return [pid, *(each for child in " ".join(lists).split() for each in family(int(child)))]


def _read(pid: int, name: str) -> str:
    try:
        return Path(f"/proc/{pid}/{name}").read_text()
    except OSError:
        return ""


def status(pid: int, field: str) -> int:
    """A figure from /proc/PID/status, added up over the family."""
    return sum(
        int(n) for each in family(pid) for n in re.findall(rf"{field}:\s+(\d+)", _read(each, "status"))
    )


def cpu_seconds(pid: int) -> float:
    """Children that have ended count too."""
    ticks = (n for each in family(pid) for n in _read(each, "stat").rpartition(")")[2].split()[11:15])
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def open_files(pid: int) -> int:
    return len(list(Path(f"/proc/{pid}/fd").iterdir()))
