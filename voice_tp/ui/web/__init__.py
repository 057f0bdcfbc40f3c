"""The web page: the board for a TV and the remote for a phone."""
