"""The one kind of error that is shown to people as a message, without a traceback."""


class UserError(Exception):
    """Something the user can mend. The message says what is wrong and what to do."""
