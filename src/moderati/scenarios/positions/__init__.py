"""Position files: the table at the end of a battle, scored by the same code that scores a battle."""

from moderati.scenarios.positions.scoring import Scored, score_file, score_position

__all__ = ["Scored", "score_file", "score_position"]
