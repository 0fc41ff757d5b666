import csv
import re
from functools import cache

import pytest
from pyarrow import parquet

from moderati.inputs.files import FileError
from moderati.lab.executors import Executor
from moderati.lab.results import play
from moderati.lab.results_file import Ledger
from moderati.lab.running import run
from moderati.lab.tally import Tally
from tests.support.lab import force, quick_job

JOB = quick_job(blue_bot="tests.support.lab:Fickle")  # so that one row is of a battle that failed
played = cache(lambda game: play(JOB, game))


class Counting(Executor):
    def __init__(self, stop_at=None):
        self.played, self.stop_at = [], stop_at

    def results(self, job, games, *, until=None):
        for game in games:
            if game == self.stop_at:
                raise KeyboardInterrupt
            self.played.append(game)
            yield played(game)


def simulate(path, games, crew=None, job=JOB):
    return run(Tally(job), games, crew or Counting(), Ledger(path)).as_json()


@pytest.mark.parametrize("ending", ["csv", "parquet"])
def test_an_interrupted_run_resumes_to_the_same_file_and_figures(tmp_path, ending):
    whole, broken, crew = tmp_path / f"whole.{ending}", tmp_path / f"broken.{ending}", Counting()
    with pytest.raises(KeyboardInterrupt):
        simulate(broken, 5, Counting(stop_at=3))
    assert simulate(broken, 5, crew) == simulate(whole, 5)
    assert crew.played == [3, 4]
    assert broken.read_bytes() == whole.read_bytes()
    assert sorted(tmp_path.iterdir()) == [broken, whole]


@pytest.mark.parametrize("cut", [3, 14, 200])
def test_a_row_that_was_cut_short_is_played_again(tmp_path, cut):
    path, crew = tmp_path / "out.csv", Counting()
    simulate(path, 3)
    whole = path.read_bytes()
    path.write_bytes(whole[:-cut])
    simulate(path, 3, crew)
    assert (crew.played, path.read_bytes()) == ([2], whole)


def test_a_killed_parquet_run_resumes_from_its_part_file(tmp_path):
    simulate(tmp_path / "out.csv", 3)
    (tmp_path / "out.csv").rename(tmp_path / "out.parquet.part")
    simulate(tmp_path / "out.parquet", 4, crew := Counting())
    table = parquet.read_table(tmp_path / "out.parquet").to_pydict()
    assert (crew.played, table["game"], table["rounds"]) == ([3], [0, 1, 2, 3], [1, None, 1, 1])


def test_asking_for_fewer_battles_loses_none(tmp_path):
    simulate(path := tmp_path / "out.csv", 4)
    whole = path.read_bytes()
    assert simulate(path, 2)["games"] == 2
    assert path.read_bytes() == whole


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace(",", ";").encode("utf-8-sig"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: text.rstrip().encode(),
        lambda text: ("sep=;\n" + text.replace(",", ";").replace("\n", ";\n").replace("game;", "Game;")).encode(),
        lambda text: re.sub(r"(?<=,)\d+(?=,)", lambda cell: f'"{int(cell[0]):,}.0"', text).encode(),
        lambda text: (text + ",,,,\n\n").encode(),
    ],
)
def test_a_file_that_a_spreadsheet_saved_again_is_resumed(tmp_path, saved):
    figures = simulate(path := tmp_path / "out.csv", 3)
    path.write_bytes(saved(path.read_text(encoding="utf-8")))
    assert (simulate(path, 3, crew := Counting()), crew.played) == (figures, [])


@pytest.mark.parametrize(
    ("spoil", "job", "cause"),
    [
        (lambda lines: lines, quick_job(seed=2), "another job"),
        (lambda _: ["name,points", "Reaver,250"], JOB, "not a file of Moderati's results"),
        (lambda lines: [lines[0], lines[3], lines[1]], JOB, "row 2: .* game 0 should come next"),
        (lambda lines: [lines[0], "x" + lines[1]], JOB, "row 2: .* game should be a whole number"),
        (lambda lines: [f"{line},notes" for line in lines], JOB, "the column 'notes' has been added"),
        (lambda lines: [lines[0], f"{lines[1]},my note"], JOB, "more cells"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_and_left_alone(tmp_path, spoil, job, cause):
    simulate(path := tmp_path / "out.csv", 3)
    path.write_text(text := "\n".join(spoil(path.read_text(encoding="utf-8").splitlines())) + "\n", encoding="utf-8")
    with pytest.raises(FileError, match=cause):
        simulate(path, 4, job=job)
    assert (path.read_text(encoding="utf-8"), list(tmp_path.iterdir())) == (text, [path])


def test_a_file_that_a_spreadsheet_has_locked_is_named_and_kept(tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "Access is denied")

    simulate(path := tmp_path / "out.csv", 1)
    whole = path.read_bytes()
    monkeypatch.setattr(type(path), "replace", locked)
    with pytest.raises(FileError, match=r"out\.csv: cannot be written\. If another program has it open"):
        simulate(path, 2)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (whole, [path])


def test_a_file_that_is_not_parquet_is_refused(tmp_path):
    (path := tmp_path / "out.parquet").write_text("my notes", encoding="utf-8")
    with pytest.raises(FileError, match="not a whole Parquet file"):
        simulate(path, 1)


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    job = quick_job(blue=force("=1+1", "reaver", unit_name="3/4"), green=force('Æther,\n"One"', "reaver"))
    simulate(path := tmp_path / "out.csv", 1, Executor(), job)
    assert path.read_text(encoding="utf-8").startswith("\ufeff")
    (row,) = csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())
    assert (row["blue_force"], row["b1_name"], row["green_force"]) == ("'=1+1", "'3/4", 'Æther, "One"')
    assert simulate(path, 1, Counting(stop_at=0), job)["games"] == 1
