"""`FrameBuilder`, which builds each frame from the previous frame and the changed actions."""

from typing import Any, Generic, Protocol, TypeVar

from inputframe._model.asset import InputAsset
from inputframe._model.frame import ASSET_KEY, InputFrame, create_frame

F = TypeVar("F", bound=InputFrame)


class ValueWriter(Protocol):
    def write_values(self, values: dict[str, Any]) -> bool:
        """Write an action's entries to `values`.

        Return whether the entries may change in the next frame.
        """


class FrameBuilder(Generic[F]):
    """Builds each frame by calling only `dirty_writers`, so an idle action has no cost."""

    def __init__(self, frame_type: type[F], asset: InputAsset, scheme: str) -> None:
        #: An ordered set.
        self.dirty_writers: dict[ValueWriter, None] = {}
        self._frame_type = frame_type
        #: Committed frames share this dictionary, so it is copied before each change.
        self._values: dict[str, Any] = {ASSET_KEY: asset, "scheme": scheme}

    def set_scheme(self, scheme: str) -> None:
        self._values = {**self._values, "scheme": scheme}

    def commit_frame(self, frame_index: int) -> F:
        if self.dirty_writers:
            values = self._values = self._values.copy()
            writers, self.dirty_writers = self.dirty_writers, {}
            for writer in writers:
                if writer.write_values(values):
                    self.dirty_writers[writer] = None
        return create_frame(self._frame_type, self._values, frame_index)
