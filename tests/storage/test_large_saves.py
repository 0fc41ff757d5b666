"""benchmarks/memory.py has the figures. These check what keeps them low."""

import json

import pytest

from moderati.engine.codec import decode
from moderati.engine.state import Task
from moderati.inputs import files
from moderati.inputs.files import MAX_KEYS, LimitError, parse_json


@pytest.mark.parametrize("value", ["[]", "{}", "0", '"ab"'])
def test_json_of_too_many_values_is_refused_before_it_is_parsed(value, monkeypatch):
    monkeypatch.setattr(json, "loads", None)
    with pytest.raises(files.LimitError, match="limit of 800,000 values"):
        files.parse_json(f"[{f'{value},' * 1_000_000}0]", "save.json")


@pytest.mark.parametrize("kind", [list[Task], tuple[Task, ...], dict[str, Task]])
def test_reading_stops_at_the_first_bad_item(kind):
    items = [{"name": "good"}, *[{}] * 50]
    data = {str(number): item for number, item in enumerate(items)} if kind == dict[str, Task] else items
    with pytest.raises(ValueError, match=r"\$\['?1'?\]\.name") as refused:
        decode(data, kind)
    assert len(refused.value.__cause__.exceptions) == 1


def test_json_of_too_many_different_keys_is_refused_before_it_is_parsed():
    pairs = ",".join(f'"{number}":0' for number in range(MAX_KEYS + 2))
    with pytest.raises(LimitError, match="200,000 different keys"):
        parse_json(f"{{{pairs} and no end", "a save")
