"""What can go wrong with a game, apart from an illegal answer."""

from moderati.errors import ModeratiError, SaveError


class NoSuchGameError(ModeratiError):
    """No game has that id, or the token opens none of its seats. The message never says which."""

    def __init__(self, message: str = "There is no such game, or you have no seat in it.") -> None:
        super().__init__(message)


class NotYoursError(ModeratiError):
    """Something that only another seat may do or see."""


class NotSavedError(ModeratiError):
    """The disk refused a write. The game is as it was before the action."""


class DamagedError(SaveError):
    """Part of the database cannot be read."""

    def __init__(self) -> None:
        super().__init__("The file of saved games is damaged. Restart Moderati, which will repair it.")


class TooManyError(ModeratiError):
    """A limit on rates or numbers has been reached."""
