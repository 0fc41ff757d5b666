"""The earlier names of `moderati.lab.executors`."""

from moderati.lab.executors import MOST_WORKERS, Pool, Promise, WorkerLostError, Workers, play_packed
from moderati.lab.executors import Executor as Crew
from moderati.lab.executors import local_executor as local_crew

__all__ = ["MOST_WORKERS", "Crew", "Pool", "Promise", "WorkerLostError", "Workers", "local_crew", "play_packed"]
