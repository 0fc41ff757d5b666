"""The queue of simulations that the lab's pages share."""

import threading

from moderati.errors import ModeratiError
from moderati.lab.queue import DeskFullError, JobQueue
from moderati.web.context import RequestContext
from moderati.web.errors import status_of

_TOO_MANY_REQUESTS = 429
_opening = threading.Lock()


def queue_of(context: RequestContext) -> JobQueue:
    """A server has one, from the first time that it is asked. A phone gives its own kind as `new_queue`."""
    state = context.request.app.state
    with _opening:
        if not hasattr(state, "queue"):
            state.queue = getattr(state, "new_queue", JobQueue)(context.site.streams.announce)
    queue: JobQueue = state.queue
    return queue


def needs_playing(context: RequestContext, fingerprint: str) -> bool:
    """Whether a tap on Start begins a job, which then counts against this address. One that was stopped begins anew."""
    queue = queue_of(context)
    if (queued := queue.find(fingerprint)) and queued.stopped:
        queue.forget(fingerprint)
    if queue.find(fingerprint):
        return False
    context.spend("games")
    return True


def refusal_status(refusal: ModeratiError) -> int:
    return _TOO_MANY_REQUESTS if isinstance(refusal, DeskFullError) else status_of(refusal)
