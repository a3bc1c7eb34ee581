"""The answer to a command that cannot be carried out."""


class Refused(Exception):
    """Nothing changed. Programs go by `code`; `message` is for their authors."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
