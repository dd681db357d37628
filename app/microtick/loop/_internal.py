"""All that microtick's other packages may use of this one, beyond its public names."""

from ._jobs import jobs, js_promises, new_id, queues
from ._promise import spawned_coroutine
from ._schedule import check_duration

__all__ = ["check_duration", "jobs", "js_promises", "new_id", "queues", "spawned_coroutine"]
