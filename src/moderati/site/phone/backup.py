"""A phone's whole database as one compressed file."""

import gzip
import shutil
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from moderati.errors import SaveError
from moderati.games.storage.database import FILE_NAME
from moderati.inputs.files import too_big
from moderati.site.phone.app import Phone, open_games
from moderati.site.phone.cookies import CookieJar

MOST_BYTES = 200 * 2**20  # once it is unpacked

_SQLITE = b"SQLite format 3\0"
_CHUNK = 2**20


def make(phone: Phone) -> bytes:
    packer = zlib.compressobj(wbits=31)  # as gzip
    with (phone.folder / FILE_NAME).open("rb") as file:
        return b"".join(map(packer.compress, iter(lambda: file.read(_CHUNK), b""))) + packer.flush()


def restore(phone: Phone, backup: BinaryIO, place: str) -> None:
    """Put a backup in the place of everything. It is opened first, so a bad one changes nothing."""
    with TemporaryDirectory() as folder:
        trial = Path(folder, FILE_NAME)
        _unpack(backup, trial, place)
        try:
            with closing(open_games(trial.parent)) as manager:
                from_a_server = CookieJar(manager).is_new
        except SaveError as error:
            newer = "a newer Moderati" in str(error)
            cause = "a newer Moderati made this backup; update this one first" if newer else "this backup is damaged"
            raise SaveError(f"{place}: {cause}.") from error
        if from_a_server:
            raise SaveError(f"{place}: this is a server's file. Move its games one at a time, each as a full save.")
        phone.close()
        shutil.move(trial, phone.folder / FILE_NAME)
        phone.reopen()


def _unpack(backup: BinaryIO, to: Path, place: str) -> None:
    not_ours = SaveError(f"{place}: this is not a whole backup of Moderati's. One game's save is imported under Games.")
    try:
        with gzip.open(backup) as packed, to.open("wb") as file:
            if (start := packed.read(len(_SQLITE))) != _SQLITE:
                raise not_ours
            file.write(start)
            while chunk := packed.read(_CHUNK):
                file.write(chunk)
                if file.tell() > MOST_BYTES:
                    raise too_big(place, MOST_BYTES)
    except (OSError, EOFError, zlib.error) as error:
        raise not_ours from error
