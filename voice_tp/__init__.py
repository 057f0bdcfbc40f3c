"""A trivia board game that is hosted aloud and played by voice, offline."""
