"""Tell a list's format from its content, and read it."""

import io
import re
from dataclasses import replace
from os import PathLike
from pathlib import Path, PurePath
from typing import Any

from moderati.armoury.force import Force
from moderati.armoury.presets import PRESETS, preset
from moderati.errors import offer
from moderati.inputs import files
from moderati.rosters import short_form
from moderati.rosters.normalise import label
from moderati.rosters.roster import MAX_UNITS, Roster, RosterError, too_many_units

# People put a title or a code fence above what they paste.
_PREAMBLE = r"\A(?:\s*+[^<{\[\s][^\n]{0,200}+\n){0,3}?\s*+"
_XML = re.compile(_PREAMBLE + r"(?=<(?:\?xml|!|[\w:]+\s+[\w:]+\s*=|(?:\w+:)?(?:roster|html)\b))", re.IGNORECASE)
_JSON = re.compile(_PREAMBLE + r"""(?=\{\s*+(?:["'}]|\Z)|\[[\s\[]*+(?:[{"\]]|\Z)|\[{3})""")
_TOML = re.compile(r'^[ \t]*+(?:\[\[[ \t]*+\w+[ \t]*+\]\]|"?units"?[ \t]*+=[ \t]*+\[)', re.IGNORECASE | re.MULTILINE)
_HTML = re.compile(r"<(?:!doctype )?html\b", re.IGNORECASE)
_NOT_TEXT = {b"%PDF": "a PDF", b"\x89PNG": "a picture", b"\xff\xd8\xff": "a picture", b"{\\rtf": "a rich text file"}
_INSTEAD = "Give a .ros, .rosz or New Recruit .json file, or paste the list as plain text."


def load_force(name_or_path: str | PathLike[str]) -> Force:
    """A preset by name, or the Adeptus Titanicus list in a file. What is wrong with it is in its `warnings`."""
    roster = load_roster(name_or_path)
    if roster.force is None:
        raise RosterError(f"{name_or_path}: this is not an Adeptus Titanicus list; only Clash of Titans can use it.")
    return roster.force


def load_roster(name_or_path: str | PathLike[str]) -> Roster:
    """A preset by name, or any list in a file. A preset's name wins; write `./axiom` for a file of that name."""
    if isinstance(name_or_path, str) and (name := name_or_path.strip().lower()) in PRESETS:
        return Roster(name=preset(name).name, format="preset", force=preset(name))
    place = str(name_or_path)
    if re.fullmatch(r"[\w -]{1,80}", place) and not Path(place).exists():
        raise RosterError(f"{place}: no such preset or file.{offer(place, PRESETS)}")
    return read_roster(files.read_bytes(name_or_path), place)


def read_roster(data: bytes | str, name: str = "the list") -> Roster:
    """A list in any format. `name` stands for it in errors, and names a force that has no name of its own."""
    if len(data) > files.MAX_BYTES:
        raise files.too_big(name)
    if isinstance(data, bytes):
        data = _unpacked(data, name)
        if kind := next((kind for mark, kind in _NOT_TEXT.items() if data.startswith(mark)), None):
            raise RosterError(f"{name}: this is {kind}. {_INSTEAD}")
        text = files.decode(data, name)
    else:
        text = files.tidy(data.encode(errors="replace").decode())
    roster = _read_text(text, name)
    if roster.name:
        return roster
    stem = label(PurePath(name).stem) or "A force"
    return replace(roster, name=stem, force=roster.force and replace(roster.force, name=stem))


def _read_text(text: str, place: str) -> Roster:
    if "\0" in text[:4096]:
        raise RosterError(f"{place}: this is not a text file. {_INSTEAD}")
    if not text or text.isspace():
        raise RosterError(f"{place}: the file is empty.")
    if start := _XML.match(text):
        from moderati.rosters import selections

        if _HTML.search(text, start.end(), start.end() + 500):
            raise RosterError(f"{place}: this is a web page. {_INSTEAD}")
        body = files.unfenced(text[start.end() :]).replace("\u00a0", " ")
        return _from_tree(selections.from_xml(body, place, start[0].count("\n")), "battlescribe", place)
    if (start := _JSON.match(text)) and "=" not in start[0]:
        return _read_json("\n" * start[0].count("\n") + files.unfenced(text[start.end() :]), place)
    if _TOML.search(text):
        return _read_toml(text, place)
    from moderati.rosters.typed import read_typed

    roster = read_typed(text := files.composed(text), place)
    return replace(roster, text=text) if roster.force else roster


def _read_json(text: str, place: str) -> Roster:
    from moderati.rosters import selections

    if text.count("{") + text.count("[") > selections.MAX_PARTS or text.count(",") > selections.MAX_PARTS * 5:
        # Too much to parse in the memory allowed, though it may be its depth that is at fault.
        head = text[:100_000]
        depth = head.count("{") + head.count("[") - head.count("}") - head.count("]")
        raise files.too_deep(place) if depth > files.MAX_DEPTH else selections.too_many_parts(place)
    value = files.parse_json(text, place)
    keys = {key.lower(): key for key in value} if isinstance(value, dict) else {}
    if "units" in keys:
        return short_form.read_draft(value, place).roster("json")
    if "roster" not in keys and "forces" not in keys:
        raise RosterError(f"{place}: this JSON is not a list: it has neither a 'roster' nor 'units'.")
    tree = selections.from_json(value[keys["roster"]] if "roster" in keys else value, place)
    return _from_tree(tree, "new-recruit", place)


def _read_toml(text: str, place: str) -> Roster:
    # TOML is slow to parse, so count its units first.
    counted = re.finditer(r"^[ \t]*+\[\[|\{[ \t]*+\w+[ \t]*+=", text, re.MULTILINE)
    if any(number > MAX_UNITS for number, _ in enumerate(counted, 1)):
        raise too_many_units(place)
    text = re.sub(r"\A(\s*+)[^#\[=\n][^=\n]*+\n", "\\1\n", files.unfenced(text))
    return short_form.read_draft(files.parse_toml(text, place), place).roster("toml")


def _from_tree(tree: Any, form: str, place: str) -> Roster:
    from moderati.rosters import battlescribe, force_chart

    if battlescribe.is_titanicus(tree):
        return battlescribe.read_force(tree, place).roster(form)
    total = None if tree.cost is None else round(tree.cost)
    return force_chart.as_roster(force_chart.read_squads(tree, place), tree.name, form, place, total)


def _unpacked(data: bytes, place: str) -> bytes:
    """The roster within a zip file, or the data as it is."""
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return data
    import zipfile
    import zlib

    if data.count(b"PK\x01\x02") > 1000:
        raise files.LimitError(f"{place}: the archive has more than the limit of 1,000 files.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > files.MAX_BYTES:
                raise files.too_big(f"{place} (unpacked)")
            member = archive.getinfo(_member(archive.namelist(), place))
            # Only these two are unpacked a little at a time, which holds the limit even if the stated size is a lie.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise RosterError(f"{place}: the archive is packed in an unusual way. Unpack it and give the file.")
            with archive.open(member) as file:
                return file.read(files.MAX_BYTES)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, RuntimeError, OSError) as error:
        raise RosterError(f"{place}: the archive is damaged or locked ({label(str(error))}).") from None


def _member(names: list[str], place: str) -> str:
    visible = [name for name in names if not name.endswith("/") and not re.search(r"(^|/)(__MACOSX/|\._|\.DS_)", name)]
    if "[Content_Types].xml" in visible or "mimetype" in visible:
        raise RosterError(f"{place}: this is an office document. {_INSTEAD}")
    rosters = [name for name in visible if name.lower().endswith(".ros")] or visible
    if len(rosters) != 1:
        raise RosterError(f"{place}: the archive must hold one roster, and holds {len(rosters)} files.")
    return rosters[0]
