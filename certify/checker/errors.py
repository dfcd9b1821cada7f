"""The two ways in which the checker says no."""


class BadInput(ValueError):
    """The question cannot be asked as it stands."""


class Rejected(Exception):
    """The certificate does not prove what it claims; the message names the place."""

    def __str__(self) -> str:
        # The message quotes a stranger's file, which must not be able to start a line or steer a terminal.
        return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in super().__str__())
