"""Commands that change the table's preferences."""

from dataclasses import replace

from voice_tp.host.phrases import Command
from voice_tp.host.preferences import SPEED_RANGE, VOLUME_RANGE, Preferences

_SPEED_STEP = 10
_VOLUME_STEP = 15


def adjust(preferences: Preferences, command: Command) -> tuple[Preferences, str] | None:
    """The new preferences and the host's acknowledgement; None for any other kind of command."""
    match command:
        case Command.SLOWER | Command.FASTER:
            speed = _stepped(preferences.speed, _SPEED_STEP, command is Command.FASTER, SPEED_RANGE)
            return _unless_at_limit(preferences, replace(preferences, speed=speed), command)
        case Command.QUIETER | Command.LOUDER:
            volume = _stepped(preferences.volume, _VOLUME_STEP, command is Command.LOUDER, VOLUME_RANGE)
            return _unless_at_limit(preferences, replace(preferences, volume=volume), command)
        case Command.STEER:
            return replace(
                preferences, steer=True
            ), f"I'll steer. To stop me, say: {Command.LET_US_STEER.phrase}."
        case Command.LET_US_STEER:
            return replace(preferences, steer=False), "You choose the moves."
        case Command.TABLE_JUDGES:
            line = f"The table judges. To change back, say: {Command.HOST_JUDGES.phrase}."
            return replace(preferences, table_judged=True), line
        case Command.HOST_JUDGES:
            return replace(preferences, table_judged=False), "I'll judge the answers."
        case _:
            return None


def _stepped(value: int, step: int, up: bool, limits: tuple[int, int]) -> int:
    return min(value + step, limits[1]) if up else max(value - step, limits[0])


def _unless_at_limit(old: Preferences, new: Preferences, command: Command) -> tuple[Preferences, str]:
    return new, f"I can't go any {command.phrase}." if new == old else f"{command.phrase.capitalize()}."
