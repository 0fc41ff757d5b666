"""A form that takes a file, or the same thing pasted."""

from typing import Annotated

from fastapi import File, Form, UploadFile

from moderati.errors import ModeratiError
from moderati.games.seats import tidy_name
from moderati.web.context import RequestContext

Upload = Annotated[UploadFile | None, File()]
Pasted = Annotated[str, Form()]


def is_given(file: UploadFile | None, text: str) -> bool:
    return bool((file and file.filename) or text.strip())


def given(context: RequestContext, file: UploadFile | None, text: str, unnamed: str) -> tuple[bytes, str]:
    """The content, and the name that errors call it by. A file wins over pasted text."""
    if not is_given(file, text):
        raise ModeratiError("Choose a file, or paste its text.")
    context.spend("uploads")
    if file and file.filename:
        return file.file.read(), tidy_name(file.filename, 80)
    return text.encode(errors="replace"), unnamed
