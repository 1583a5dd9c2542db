"""Restores the parts of pymunk 6's `Space` that pymunk 7 removed. Only 7 has browser wheels.

`source_patches` appends this file to `pymunk/space.py`, so it imports only standard modules.
"""

from collections.abc import Callable, Iterator, KeysView
from functools import partial
from typing import Any

#: A key is two collision types, one for a wildcard handler, or none for the default handler.
_HandlersByTypes = dict[tuple[int, ...], "_LegacyCollisionHandler"]
_CALLBACK_NAMES = ("begin", "pre_solve", "post_solve", "separate")


class _LegacyCollisionHandler:
    """A handler whose callbacks are attributes, and reject a collision by returning False."""

    begin: Callable[..., object] | None = None
    pre_solve: Callable[..., object] | None = None
    post_solve: Callable[..., object] | None = None
    separate: Callable[..., object] | None = None

    def __init__(self, space: Any, types: tuple[int, ...], handlers: _HandlersByTypes) -> None:
        self.data: dict[Any, Any] = {}
        self._space = space
        self._types = types
        self._handlers = handlers
        #: The pairs of shapes that `pre_solve` rejected, which applies to one step only.
        self._rejected_pairs: set[frozenset[object]] = set()

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, value)
        if name in _CALLBACK_NAMES:
            names = (name, "separate") if name == "pre_solve" else (name,)
            callbacks = {item: partial(self._run_callback, item) for item in names}
            self._space.on_collision(*self._types, **callbacks)

    def _run_callback(self, name: str, arbiter: Any, space: Any, _: object) -> None:
        if self._rejected_pairs and (pair := frozenset(arbiter.shapes)) in self._rejected_pairs:
            self._rejected_pairs.remove(pair)
            if name == "pre_solve":
                arbiter.process_collision = True
        callback = getattr(self, name)
        is_ignored = name == "pre_solve" and not arbiter.process_collision
        if callback is None or is_ignored or self._is_overridden(name, arbiter):
            return
        result = callback(arbiter, space, self.data)
        if name in ("begin", "pre_solve") and isinstance(result, int) and not result:
            arbiter.process_collision = False
            if name == "pre_solve":
                self._rejected_pairs.add(frozenset(arbiter.shapes))

    def _is_overridden(self, name: str, arbiter: Any) -> bool:
        """Return whether pymunk 6 would give `arbiter` to another handler's callback `name`."""
        if len(self._types) == 2:
            return False
        pair_types = tuple(sorted(shape.collision_type for shape in arbiter.shapes))
        handler = self._handlers.get(pair_types) or self._handlers.get(())
        return getattr(handler, name, None) is not None if self._types else handler is not self


class _ListLikeView(KeysView[Any]):
    """A view that supports indexing, concatenation, and removal from the space during iteration."""

    def __iter__(self) -> Iterator[Any]:
        return iter(list(super().__iter__()))

    def __reversed__(self) -> Iterator[Any]:
        return iter(list(self)[::-1])

    def __getitem__(self, index: int | slice) -> Any:
        return list(self)[index]

    def __add__(self, other: Any) -> list[Any]:
        return [*self, *other]

    def __radd__(self, other: Any) -> list[Any]:
        return [*other, *self]


def _get_or_add_handler(space: Any, *types: int) -> _LegacyCollisionHandler:
    handlers: _HandlersByTypes = vars(space).setdefault("_legacy_handlers", {})
    key = tuple(sorted(types))
    if key not in handlers:
        handlers[key] = _LegacyCollisionHandler(space, types, handlers)
    return handlers[key]


def _create_view_property(original: property) -> property:
    return property(lambda space: _ListLikeView(original.__get__(space)), doc=original.__doc__)


def restore_legacy_api(space_class: Any) -> None:
    """Add pymunk 6's collision handlers and list operations to `space_class`, if it lacks them."""
    if hasattr(space_class, "add_collision_handler"):
        return

    def add_collision_handler(space: Any, collision_type_a: int, collision_type_b: int) -> object:
        return _get_or_add_handler(space, collision_type_a, collision_type_b)

    def add_wildcard_collision_handler(space: Any, collision_type_a: int) -> object:
        return _get_or_add_handler(space, collision_type_a)

    space_class.add_collision_handler = add_collision_handler
    space_class.add_wildcard_collision_handler = add_wildcard_collision_handler
    space_class.add_default_collision_handler = _get_or_add_handler
    for name in ("bodies", "constraints", "shapes"):
        setattr(space_class, name, _create_view_property(getattr(space_class, name)))
