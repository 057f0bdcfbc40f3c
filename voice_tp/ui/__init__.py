"""Screens and keys."""
