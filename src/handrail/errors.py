"""The base class of user-facing errors."""


class HandrailError(Exception):
    """The message is printed unchanged, without a traceback."""
