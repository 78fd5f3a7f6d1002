"""The error that an author can mend."""


class Mistake(Exception):
    """A fault in a page, with the line that holds it (counted from 1)."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line
