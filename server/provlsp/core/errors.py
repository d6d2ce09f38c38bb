"""The one exception that reaches users as a message."""


class UserError(Exception):
    """A wrong call, unreadable input or a refusal. The message names the file, the place and the remedy."""
