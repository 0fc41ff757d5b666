"""The file of a job's results, a row to a battle. Each row is written as it comes, so a run can be picked up."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import Self, TextIO

from moderati.errors import ModeratiError
from moderati.inputs.files import FileError, encoding_of, tidy
from moderati.lab.columns import Cell, cells_of, columns, result_of
from moderati.lab.extras import require
from moderati.lab.job import Job
from moderati.lab.results import Result
from moderati.spreadsheets import as_text

Row = Mapping[str, str]

_BATCH = 500  # rows of a Parquet file that are in memory at once
_LONGEST_LINE = 100_000
_SEPARATOR_LINE = re.compile(r'"?sep=."?\s*')  # Excel's
_CONTROLS = re.compile("[\x00-\x1f\x7f\x85\u2028\u2029\ud800-\udfff]")


class Ledger:
    """A CSV file, or a Parquet one. That cannot grow by a row, so until it is closed its rows wait in FILE.part."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        if self.path.suffix.lower() not in (".csv", ".parquet"):
            raise FileError(f"{path}: results are written as .csv or .parquet. Give the file one of those endings.")
        self._parquet = self.path.suffix.lower() == ".parquet"
        if self._parquet:
            require("pyarrow", "parquet", "A Parquet file")
        self._journal = self._beside(".part") if self._parquet else self.path
        self._open: tuple[Job, TextIO] | None = None

    def job_seed(self) -> int | None:
        """The seed of the job that began this file, if one did."""
        seed = next(self._rows(), {}).get("job_seed", "")
        return int(seed) if re.fullmatch(r"-?[0-9]{1,100}", seed) else None

    def resume(self, job: Job, found: Callable[[Result], None]) -> int:
        """Pass on each result that is already there, and count them. A file that is refused is left as it was."""
        draft, count = self._beside(".tmp"), 0
        names = [*(force.name for force in job.forces.values()), *(unit.name for unit in job.opening.units.values())]
        # Excel reads UTF-8 only after a byte order mark, which other readers would rather not meet.
        encoding = "utf-8" if "".join([*names, *job.flags]).isascii() else "utf-8-sig"
        try:
            with draft.open("w", encoding=encoding, newline="") as file:
                csv.writer(file).writerow(columns(job))
                for result in self._results(job):
                    _write(file, job, result)
                    found(result)
                    count += 1
            _replace(draft, self._journal)
        finally:
            draft.unlink(missing_ok=True)
        self._open = job, self._journal.open("a", encoding="utf-8", newline="")
        return count

    def add(self, result: Result) -> None:
        if self._open is None:
            raise RuntimeError("A ledger takes results only after `resume`.")
        job, file = self._open
        _write(file, job, result)
        file.flush()

    def close(self) -> None:
        if self._open is None:
            return
        (job, file), self._open = self._open, None
        file.close()
        if self._parquet:
            draft = self._beside(".tmp")
            try:
                _write_parquet(draft, job, self._results(job))
                _replace(draft, self.path)
            finally:
                draft.unlink(missing_ok=True)
            self._journal.unlink()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _beside(self, ending: str) -> Path:
        return self.path.with_name(self.path.name + ending)

    @property
    def _source(self) -> Path:
        return self._journal if self._journal.exists() else self.path

    def _rows(self) -> Iterator[Row]:
        source = self._source
        if not source.exists() or not source.stat().st_size:
            return iter(())
        return _csv_rows(source) if source == self._journal else _parquet_rows(source)

    def _results(self, job: Job) -> Iterator[Result]:
        wanted = columns(job).keys()
        for game, row in enumerate(self._rows()):
            if row.get("job") != job.fingerprint:
                raise _refusal(self._source, "its battles are of another job (scenario, forces, bots, seed or version)")
            try:
                if row.keys() != wanted:
                    raise ValueError(f"the column {min(row.keys() ^ wanted)[:40]!r} has been added or removed")
                result = result_of(job, row)
                cells_of(job, result)  # it reads the code
                if result.game != game:
                    raise ValueError(f"game {game} should come next, not {result.game}")
            except (ValueError, ModeratiError) as error:
                raise _refusal(f"{self._source}, row {game + 2}", str(error).rstrip(".")) from None
            yield result


def _replace(draft: Path, target: Path) -> None:
    try:
        draft.replace(target)
    except PermissionError:  # Windows locks a file that a spreadsheet has open
        raise FileError(f"{target}: cannot be written. If another program has it open, close it there.") from None


def _refusal(place: object, cause: str) -> FileError:
    return FileError(f"{place}: cannot be resumed, as {cause}. It is untouched: name another file, or delete it.")


def _write(file: TextIO, job: Job, result: Result) -> None:
    named = ("_name", "_force", "_bot")
    row = {key: _one_line(cell) for key, cell in cells_of(job, result).items()}
    csv.writer(file).writerow(as_text(str(cell)) if key.endswith(named) else cell for key, cell in row.items())


def _one_line(cell: Cell) -> Cell:
    return _CONTROLS.sub(" ", cell) if isinstance(cell, str) else cell


def _csv_rows(path: Path) -> Iterator[Row]:
    """As written here, or as a spreadsheet saves it again. A last line that was cut short is dropped."""
    with path.open("rb") as raw:
        encoding = encoding_of(raw.read(64), str(path))  # the header is enough, as names are never read back
    with path.open(encoding=encoding, errors="replace") as file:
        lines = (line for line in iter(lambda: file.readline(_LONGEST_LINE), "") if line.strip(",;\t \n\x1a"))
        header = next((line for line in map(tidy, lines) if not _SEPARATOR_LINE.fullmatch(line)), "")
        try:
            delimiter = csv.Sniffer().sniff(header[:200], ",;\t").delimiter
        except csv.Error:
            raise _refusal(path, "it is not a file of Moderati's results") from None
        names = [name.strip().lower() for name in next(csv.reader([header], delimiter=delimiter), [])]
        while names and not names[-1]:
            names.pop()
        if not {"game", "job", "job_seed"} <= set(names):
            raise _refusal(path, "it is not a file of Moderati's results")
        for line in lines:
            cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))]
            if not line.endswith("\n") and len(line) < _LONGEST_LINE and _cut_short(cells, names):
                return
            if any(cells[len(names) :]):
                raise _refusal(path, f"the row of game {cells[0][:20]!r} has more cells than there are columns")
            yield dict(zip(names, chain(cells, [""] * len(names)), strict=False))


def _cut_short(cells: list[str], names: list[str]) -> bool:
    return len(cells) < len(names) or not re.fullmatch(r"j[0-9a-f]{12}", cells[names.index("job")])


def _parquet_rows(path: Path) -> Iterator[Row]:
    import pyarrow  # type: ignore[import-untyped]
    from pyarrow import parquet

    try:
        with closing(parquet.ParquetFile(path)) as file:
            for batch in file.iter_batches(_BATCH):
                for row in batch.to_pylist():
                    yield {key: "" if cell is None else str(cell) for key, cell in row.items()}
    except (pyarrow.ArrowException, OSError):
        raise _refusal(path, "it is not a whole Parquet file") from None


def _write_parquet(path: Path, job: Job, results: Iterable[Result]) -> None:
    import pyarrow
    from pyarrow import parquet

    schema = pyarrow.schema(
        {key: pyarrow.int64() if kind is int else pyarrow.string() for key, kind in columns(job).items()}
    )
    rows = ({key: _one_line(cell) for key, cell in cells_of(job, result).items()} for result in results)
    with parquet.ParquetWriter(path, schema) as writer:
        while batch := list(islice(rows, _BATCH)):
            writer.write_table(pyarrow.Table.from_pylist(batch, schema))
