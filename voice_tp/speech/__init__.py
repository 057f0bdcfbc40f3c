"""Ears and mouth: devices, the recognizer, voices and playback."""
