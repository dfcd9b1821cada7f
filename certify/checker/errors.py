"""The two ways in which the checker says no."""


class BadInput(ValueError):
    """The question cannot be asked as it stands."""


class Rejected(Exception):
    """The certificate does not prove what it claims; the message names the place."""
