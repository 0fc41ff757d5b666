"""The one place that reads users' files: their bytes, their text, and JSON or TOML, within stated limits."""

import json
import math
import re
import tomllib
import unicodedata
from os import PathLike
from pathlib import Path
from typing import Any

from moderati.errors import ModeratiError

MAX_BYTES = 20 * 1024 * 1024
MAX_DEPTH = 100
MAX_VALUES = 800_000  # in JSON. A saved battle has about 50,000
MAX_KEYS = 200_000  # different ones, in JSON. A saved battle has a few hundred

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_HARD_SPACE = "\u00a0"  # what a web page indents with
_JSON_STRING = r'"(?:[^"\\]++|\\.)*+"'
_JSON_BEGINS = re.compile(r'\s*(?:{|"[^"]*"\s*:|\[\s*(?:$|[\[{]))')
_FENCE = re.compile(r"^[ \t]*+```\w*+[ \t]*+$", re.MULTILINE)
_TOML_BRACKETS = rf"[\[{{](?:[^\[\]{{}}\"'#]*+[\[{{]){{{MAX_DEPTH}}}"
_TOML_KEY = r"""\.(?:[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.){9,}+"""


class FileError(ModeratiError):
    """A file that cannot be read, or that is not what it should be."""


class LimitError(FileError):
    """A file past one of the stated limits; the message names the limit."""


def too_big(place: str, limit: int = MAX_BYTES) -> LimitError:
    size = f"{limit / 2**20:g} MB" if limit >= 2**20 else f"{limit:,} bytes"
    return LimitError(f"{place}: larger than the limit of {size}.")


def too_deep(place: str) -> LimitError:
    return LimitError(f"{place}: nested deeper than the limit of {MAX_DEPTH} levels.")


def read_bytes(path: str | PathLike[str], limit: int = MAX_BYTES) -> bytes:
    """A file's content. No more than the limit is ever read, so an endless file is refused too."""
    try:
        if Path(path).is_dir():
            raise FileError(f"{path}: this is a folder, not a file.")
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise FileError(f"{path}: no such file.") from None
    except (OSError, ValueError) as error:
        raise FileError(f"{path}: cannot be read ({getattr(error, 'strerror', None) or error}).") from None
    if len(data) > limit:
        raise too_big(str(path), limit)
    return data


def encoding_of(data: bytes, place: str) -> str:
    from charset_normalizer import from_bytes  # 25 ms, which a command that reads no file never needs

    # An XML file's own declaration is not believed, since it outlives being saved again in another encoding.
    if (best := from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()) is None:
        raise FileError(f"{place}: this is not a text file in UTF-8, UTF-16 or Windows-1252.")
    return best.encoding


def decode(data: bytes, place: str = "the file") -> str:
    """Text with `\\n` line ends and no byte order mark."""
    return tidy(data.decode(encoding_of(data, place)))


def tidy(text: str) -> str:
    """Pasted text as `decode` would give it: no byte order mark, no DOS end-of-file mark, and `\\n` line ends."""
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def composed(text: str) -> str:
    """With each accent joined to its letter. macOS often stores the two apart."""
    return unicodedata.normalize("NFC", text)


def unfenced(text: str) -> str:
    """Without the code fences of a chat message. Lines keep their numbers."""
    return _FENCE.sub("", text).rstrip().removesuffix("```") + "\n"


def read_text(path: str | PathLike[str], limit: int = MAX_BYTES) -> str:
    return decode(read_bytes(path, limit), str(path))


def parse_json(text: str, place: str, limit: int = MAX_BYTES) -> Any:
    """Strict JSON: a repeated key or a number that is not finite is refused. `place` names the file in errors."""
    text = _checked(text, place, limit)
    if not text.strip():
        raise FileError(f"{place}: the file is empty.")
    _check_size_in_memory(text, place)
    try:
        value = json.loads(text, object_pairs_hook=_unique, parse_constant=_finite, parse_float=_finite)
    except json.JSONDecodeError as error:
        if _HARD_SPACE in text:
            return parse_json(text.replace(_HARD_SPACE, " "), place, limit)
        cause = error.msg.removesuffix(" at")
        raise FileError(f"{place}, line {error.lineno}, column {error.colno}: not valid JSON ({cause}).") from None
    except _RepeatedKeyError as error:
        raise FileError(f"{place}{_line_of_repeat(text)}: the key {str(error)[:80]!r} is given twice.") from None
    except _NotFiniteError as error:
        raise FileError(f"{place}{_line_of(text, str(error))}: {str(error)[:40]} is not a finite number.") from None
    except RecursionError:
        raise too_deep(place) from None
    except ValueError:
        raise FileError(f"{place}: a number has too many digits.") from None
    _check_tree(value, place)
    return value


def parse_pasted_json(text: str, place: str) -> Any:
    """JSON as a message has it: a title above and a remark below are passed over."""
    lines = _checked(text, place, MAX_BYTES).split("\n")
    first = next((n for n, line in enumerate(lines) if _JSON_BEGINS.match(line)), 0)
    last = next((n for n in reversed(range(len(lines))) if any(mark in lines[n] for mark in '{}[]"')), len(lines))
    # Blank lines stand in for the title, so that an error still gives the right line.
    return parse_json("\n" * first + "\n".join(lines[first : max(first, last) + 1]), place)


def parse_toml(text: str, place: str, limit: int = MAX_BYTES) -> dict[str, Any]:
    """TOML, under the same limits as JSON. It may be in a code fence."""
    text = unfenced(_checked(text, place, limit))
    # The parser is slow, and its time grows with the square of a dotted key's length, so look for depth first.
    if re.search(_TOML_BRACKETS, text) or any(key[0].count(".") >= MAX_DEPTH for key in re.finditer(_TOML_KEY, text)):
        raise too_deep(place)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if _HARD_SPACE in text:
            return parse_toml(text.replace(_HARD_SPACE, " "), place, limit)
        cause, _, where = str(error).removesuffix(")").rpartition(" (at ")
        raise FileError(f"{place}, {where}: not valid TOML ({cause[:200]}).") from None
    except RecursionError:
        raise too_deep(place) from None
    except ValueError:
        raise FileError(f"{place}: a number has too many digits.") from None
    _check_tree(table, place)
    return table


class _RepeatedKeyError(Exception):
    pass


class _NotFiniteError(Exception):
    pass


def _checked(text: str, place: str, limit: int) -> str:
    if len(text) > limit:
        raise too_big(place, limit)
    return tidy(text)


def _check_size_in_memory(text: str, place: str) -> None:
    # Three bytes, such as "[],", can become sixty in memory. Every value but the first follows one of these marks.
    if (values := sum(map(text.count, ",[{"))) > MAX_VALUES:
        raise LimitError(f"{place}: more than the limit of {MAX_VALUES:,} values.")
    # The parser shares a key that it has met before, and each new one costs some 250 bytes.
    if values > MAX_KEYS:
        keys = set()
        for match in re.finditer(rf"({_JSON_STRING})(\s*+:)?|\"(?s:.*)", text):
            if match[2]:
                keys.add(match[1])
                if len(keys) > MAX_KEYS:
                    raise LimitError(f"{place}: more than the limit of {MAX_KEYS:,} different keys.")


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise _RepeatedKeyError(key)
            seen.add(key)
    return table


def _finite(digits: str) -> float:
    if not math.isfinite(number := float(digits)):
        raise _NotFiniteError(digits)
    return number


def _check_tree(value: Any, place: str) -> None:
    """Refuse deep nesting, and numbers that are not finite, a level at a time."""
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        below = []
        for holder in level:
            for item in holder.values() if type(holder) is dict else holder:
                if (kind := type(item)) is dict or kind is list:
                    below.append(item)
                elif kind is float and not math.isfinite(item):
                    raise FileError(f"{place}: {item} is not a finite number.")
        if not (level := below):
            return
    raise too_deep(place)


def _line(text: str, offset: int) -> str:
    line = text.count("\n", 0, offset) + 1
    return f", line {line}"


def _line_of(text: str, token: str) -> str:
    for match in re.finditer(f"{_JSON_STRING}|{re.escape(token[:40])}", text):
        if match[0][0] != '"':
            return _line(text, match.start())
    return ""


def _line_of_repeat(text: str) -> str:
    """Where the first object to close with a repeated key repeats it."""
    objects: list[tuple[set[str], list[int]]] = []
    for match in re.finditer(rf"({_JSON_STRING})(\s*:)?|[{{}}]", text):
        if match[0] == "{":
            objects.append((set(), []))
        elif match[0] == "}":
            if repeats := objects.pop()[1]:
                return _line(text, repeats[0])
        elif match[2]:
            keys, repeats = objects[-1]
            if (key := json.loads(match[1])) in keys:
                repeats.append(match.start())
            keys.add(key)
    return ""
