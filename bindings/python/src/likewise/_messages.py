"""What the engine says: messages, errors and a warning."""


class Message(str):
    """English text, with what a host needs to translate it."""

    code: str
    """A key that is stable across releases. It is empty in text that needs no translation."""
    wording: str
    """The English, with `{}` where each argument goes."""
    arguments: tuple["Message", ...]

    def __new__(
        cls, text: str, code: str = "", wording: str = "", arguments: tuple["Message", ...] = ()
    ) -> "Message":
        made = super().__new__(cls, text)
        made.code, made.wording, made.arguments = code, wording, arguments
        return made


class Error(Exception):
    """A call that the engine refused. `message.code` says why."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class InvalidError(Error, ValueError):
    """An argument is wrong, cannot be read, or is past a stated limit."""


class ExamplesError(Error, ValueError):
    """There is no example, or two contradict each other."""


class NoProgramError(Error):
    """No program that fits the examples was found."""


class UnsupportedError(Error):
    """This build, language or program lacks the feature."""


class UnsureWarning(UserWarning):
    """`fill` gave cells that should be looked at, or an example looks mistyped."""


ERRORS: dict[str, type[Error]] = {
    "LW_INVALID": InvalidError,
    "LW_SYNTAX": InvalidError,
    "LW_TOO_LARGE": InvalidError,
    "LW_NO_EXAMPLES": ExamplesError,
    "LW_CONTRADICTION": ExamplesError,
    "LW_NO_PROGRAM": NoProgramError,
    "LW_UNSUPPORTED": UnsupportedError,
}
