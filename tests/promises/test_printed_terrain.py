"""A printed code stands for a terrain layout too. A generator that lays other pieces needs new layout numbers."""

from zlib import crc32

import pytest

from moderati.scenarios.code import from_code
from moderati.scenarios.start import suggested_table

# Each planet, and then each mission.
CHECKSUMS = {
    "5DV6-704T": 3738336341,
    "A6RV-M8F4": 3569059324,
    "G0PG-3JTT": 1280522611,
    "NRK5-HV56": 1434676856,
    "VJHT-Y4HQ": 870732574,
    "1DFF-DEWG": 4165969172,
    "FTW0-W7TR": 3645505438,
    "MKTM-9H59": 145196964,
    "TDQ9-QTGR": 3187727510,
    "C0EK-N6MP": 3629775068,
    "V8HM-3P7F": 4216797072,
    "X5VX-17FT": 4101971752,
    "0357-0QN9": 1002135263,
    "20FG-X7XE": 2834616117,
    "4WQR-VQ4E": 1431993243,
    "6R23-T8C3": 2182748904,
    "8NCC-QRJ6": 2073572120,
    "AJNM-N9TH": 4118281815,
    "DF0Y-KT1R": 3123104393,
    "FC97-JA89": 2979926100,
    "H8KG-GVFD": 2880370739,
}


def outline(piece):
    return f"{piece.kind} {piece.height:g} " + " ".join(f"{x:.2f},{y:.2f}" for x, y in piece.shape)


@pytest.mark.parametrize("code", CHECKSUMS)
def test_a_printed_code_lays_the_same_terrain(code):
    terrain = suggested_table(from_code(code)).terrain
    assert crc32(" ".join(map(outline, terrain)).encode()) == CHECKSUMS[code]
