"""One module for each `voice-tp` subcommand."""
