"""Placeholders for invalid processors and interactions, whose omission could trigger an action."""

from collections.abc import Iterable
from typing import Any

from inputframe._model.parameterized import ParameterEqualityMixin
from inputframe.interactions import Interaction, InteractionContext


class InvalidInteractionPlaceholder(ParameterEqualityMixin):
    """A placeholder for an invalid interaction, which never performs.

    `press_point` is the `pressPoint` value in the asset file, if that value is positive.
    """

    def __init__(self, name: str, press_point: float | None = None) -> None:
        self.name = name
        self.press_point = press_point

    def __call__(self, context: InteractionContext) -> None:
        pass


class InvalidProcessorPlaceholder(ParameterEqualityMixin):
    """A placeholder for an invalid processor, which maps every value to zero."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, value: Any) -> Any:
        return type(value)()


class UnknownProcessor(InvalidProcessorPlaceholder):
    """A placeholder for an unregistered processor, skipped unless the result determines a press."""


CONFLICTING_INTERACTIONS = (InvalidInteractionPlaceholder("parts with different interactions"),)


def merge_part_interactions(lists: Iterable[tuple[Interaction, ...]]) -> tuple[Interaction, ...]:
    """Return a composite's interactions from `lists`, which has the interactions of each part.

    Return `CONFLICTING_INTERACTIONS` if the non-empty items of `lists` differ.
    """
    declared = [interactions for interactions in lists if interactions]
    if any(interactions != declared[0] for interactions in declared):
        return CONFLICTING_INTERACTIONS
    return declared[0] if declared else ()
