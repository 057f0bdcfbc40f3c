"""The built-in question decks, as package data."""
