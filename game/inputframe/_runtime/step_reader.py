"""`StepReader`, which delivers input frames to code that runs on a fixed time step."""

from collections import Counter, deque
from typing import Any, Generic, NamedTuple, TypeVar

from inputframe._model.asset import ActionKind
from inputframe._model.frame import ASSET_KEY, InputFrame, ValueMetadata, create_frame
from inputframe._model.states import BUTTON_AT_REST, BUTTON_DISABLED, ActionStatus, ButtonState
from inputframe._runtime.edge_backlog import EdgeBacklog, EdgeCounts, count_edges

F = TypeVar("F", bound=InputFrame)
Values = dict[str, Any]

# Past this length, as in a pause, frames merge into the last entry, which counts their edges.
_MAX_QUEUE_LENGTH = 32
#: Two frames in which one action has the same one of these edges go to different steps.
_SEPARATING_EDGES = frozenset(("pressed", "released", "interrupted", "performed"))


class _QueueEntry(NamedTuple):
    """One or more merged frames. `edge_counts` is keyed by action attribute name."""

    values: Values
    edge_counts: dict[str, EdgeCounts]


class StepReader(Generic[F]):
    """Delivers each edge and each pointer delta to exactly one fixed step.

    Call `push` with every rendered frame, and call `take` once in each step. A step has at most one
    press of each action, so two presses in one frame are delivered to two steps.
    """

    def __init__(self, frame: F) -> None:
        self._latest_frame = frame
        self._queue: deque[_QueueEntry] = deque()
        self._backlogs: dict[str, EdgeBacklog] = {}

    def push(self, frame: F) -> None:
        """Enqueue a rendered `frame`. Pushing the latest frame again has no effect."""
        if frame is self._latest_frame:
            return
        previous = self._latest_frame
        self._latest_frame = frame
        queue = self._queue
        values = vars(frame)
        if previous.__asset__ is not frame.__asset__:
            queue.clear()
            self._backlogs.clear()
        edge_counts = _count_frame_edges(vars(previous), values)
        if queue and (
            len(queue) >= _MAX_QUEUE_LENGTH
            or not _has_repeated_edge(queue[-1].edge_counts, edge_counts)
        ):
            earlier = queue.pop()
            values = _merge_values(earlier.values, values)
            for attribute, counts in earlier.edge_counts.items():
                edge_counts[attribute] = counts + edge_counts.get(attribute, Counter())
        queue.append(_QueueEntry(values, edge_counts))

    def take(self) -> F:
        """Dequeue and return the frame for the next step.

        If the queue is empty, return the latest values with all edges cleared.
        """
        latest, backlogs = self._latest_frame, self._backlogs
        if self._queue:
            values, edge_counts = self._queue.popleft()
        else:
            values, edge_counts = _clear_edges(vars(latest)), {}
        for attribute, counts in edge_counts.items():
            if max(counts.values()) > 1 and isinstance(values[attribute], ButtonState):
                backlogs.setdefault(attribute, EdgeBacklog())
        if backlogs:
            values = values.copy()
            for attribute, backlog in tuple(backlogs.items()):
                new_counts = edge_counts.get(attribute, Counter())
                values[attribute] = backlog.dequeue_state(values[attribute], new_counts)
                if not backlog.counts:
                    del backlogs[attribute]
        return create_frame(type(latest), values, latest.frame_index)


def _count_frame_edges(previous: Values, values: Values) -> dict[str, EdgeCounts]:
    edge_counts = {}
    for action in values[ASSET_KEY].actions.values():
        state = values[action.attribute]
        if state is BUTTON_AT_REST or state is BUTTON_DISABLED:
            continue
        if isinstance(state, ButtonState):
            was_held = getattr(previous.get(action.attribute), "held", False)
            if counts := count_edges(state, was_held=was_held):
                edge_counts[action.attribute] = counts
        else:
            # A plain value performs on every change, which is not a press.
            status = values[action.name].status
            if status.performed and (status.interaction or action.kind is ActionKind.BUTTON):
                edge_counts[action.attribute] = Counter(performed=1)
    return edge_counts


def _has_repeated_edge(earlier: dict[str, EdgeCounts], later: dict[str, EdgeCounts]) -> bool:
    return any(
        _SEPARATING_EDGES.intersection(counts, earlier.get(attribute, ()))
        for attribute, counts in later.items()
    )


def _merge_statuses(earlier: ActionStatus, later: ActionStatus) -> ActionStatus:
    return later._replace(
        started=earlier.started or later.started,
        performed=earlier.performed or later.performed,
        canceled=earlier.canceled or later.canceled,
        interaction=later.interaction or earlier.interaction,
        value=later.value if later.interaction else earlier.value,
    )


def _merge_values(earlier: Values, later: Values) -> Values:
    values = later.copy()
    for action in later[ASSET_KEY].actions.values():
        old, new = earlier[action.attribute], later[action.attribute]
        if old is BUTTON_AT_REST or old is BUTTON_DISABLED:
            continue
        if isinstance(new, ButtonState):
            is_idle = not (
                new.held or new.pressed or new.released or new.interrupted or new.performed
            )
            values[action.attribute] = ButtonState(
                old.pressed or new.pressed,
                new.held,
                old.released or new.released,
                old.held_for if is_idle else new.held_for,
                old.interrupted or new.interrupted,
                _merge_statuses(old.status, new.status),
            )
            continue
        old_metadata, new_metadata = earlier[action.name], later[action.name]
        should_accumulate = old_metadata.is_relative and (new_metadata.is_relative or not new)
        status = _merge_statuses(old_metadata.status, new_metadata.status)
        values[action.name] = ValueMetadata(
            status, new_metadata.normalization_factor, should_accumulate or new_metadata.is_relative
        )
        values[action.attribute] = old + new if should_accumulate else new
    return values


def _clear_status_edges(status: ActionStatus) -> ActionStatus:
    return ActionStatus(status.phase, progress=status.progress, buffered=status.buffered)


def _clear_edges(latest: Values) -> Values:
    values = latest.copy()
    for action in latest[ASSET_KEY].actions.values():
        value = latest[action.attribute]
        if value is BUTTON_AT_REST or value is BUTTON_DISABLED:
            continue
        if isinstance(value, ButtonState):
            held_for = value.held_for if value.held else 0.0
            status = _clear_status_edges(value.status)
            values[action.attribute] = ButtonState(
                held=value.held, held_for=held_for, status=status
            )
        else:
            metadata = latest[action.name]
            values[action.name] = metadata._replace(status=_clear_status_edges(metadata.status))
            values[action.attribute] = type(value)() if metadata.is_relative else value
    return values
