"""Code that counts a button's edges and delivers the edges to fixed steps one at a time."""

from collections import Counter

from inputframe._model.states import ActionPhase, ButtonState

#: How often each flag occurred, by its name on `ButtonState`. No count is zero.
EdgeCounts = Counter[str]
_FLAGS = ("pressed", "released", "interrupted", "started", "performed", "canceled")


def count_edges(state: ButtonState, *, was_held: bool) -> EdgeCounts:
    """Return the edge counts of one frame's `state`. `was_held` is the previous frame's `held`."""
    counts = Counter(flag for flag in _FLAGS if getattr(state, flag))
    if state.pressed:
        end_count = state.press_count
        if was_held:
            end_count += 1
        if state.held:
            end_count -= 1
        counts["pressed"] = state.press_count
        if state.released:
            counts["released"] = max(end_count - 1 if state.interrupted else end_count, 1)
        elif state.interrupted:
            counts["interrupted"] = max(end_count, 1)
        if state.performed and state.status.interaction is None:
            # With no interaction, each press starts and performs, and the end of each cancels.
            counts["started"] *= state.press_count
            counts["performed"] = state.press_count
            counts["canceled"] *= max(end_count, 1)
    return +counts  # Unary plus removes the zero counts.


class EdgeBacklog:
    """The counts of one button's undelivered edges, stored in constant space."""

    def __init__(self) -> None:
        self.counts: EdgeCounts = Counter()
        self._last_held_for = 0.0
        self._last_performed = ButtonState().status

    def dequeue_state(self, state: ButtonState, new_counts: EdgeCounts) -> ButtonState:
        """Add `new_counts` to the backlog, and return `state` with at most one edge per kind."""
        self.counts += new_counts
        if state.released or state.interrupted:
            self._last_held_for = state.held_for
        if state.performed:
            self._last_performed = state.status
        flags = set(self.counts)
        if "released" in flags and "pressed" in flags and self.counts["pressed"] > 1:
            flags.discard("interrupted")  # one press has one end
        self.counts -= Counter(flags)

        pending_ends = self.counts["released"] + self.counts["interrupted"]
        # Rewind `state.held` past the presses and ends that are still undelivered.
        net_presses = self.counts["pressed"] - pending_ends
        is_held = net_presses <= 0 if state.held else net_presses < 0
        has_ended = "released" in flags or "interrupted" in flags
        if self.counts["pressed"] or pending_ends:
            held_for = 0.0
        else:
            held_for = self._last_held_for if has_ended and not is_held else state.held_for
        status = state.status._replace(
            started="started" in flags, performed="performed" in flags, canceled="canceled" in flags
        )
        if status.performed:
            last = self._last_performed
            status = status._replace(interaction=last.interaction, value=last.value)
        if is_held != state.held:
            held_phase = ActionPhase.PERFORMED if status.performed else ActionPhase.STARTED
            status = status._replace(phase=held_phase if is_held else ActionPhase.WAITING)
        return ButtonState(
            "pressed" in flags,
            is_held,
            "released" in flags,
            held_for,
            "interrupted" in flags,
            status,
        )
