"""Turns microphone audio into what a player meant. See docs/hearing.md."""
