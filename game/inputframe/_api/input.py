"""`Input`, which converts one player's device events into input frames."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Generic, TypeVar, cast, overload

from inputframe._api.bindings import Bindings, wrap_profile
from inputframe._assets.frame_class import compile_asset
from inputframe._bindings.config import ALL_KEYS
from inputframe._model.action import ActionName
from inputframe._model.asset import InputAsset, InputBinding
from inputframe._model.controls import DeviceType, InputControl, get_physical_controls
from inputframe._model.frame import InputFrame
from inputframe._model.spelling import format_value
from inputframe._persistence import asset_reload
from inputframe._persistence.formats import get_binding_formats
from inputframe._persistence.records import LoadReport
from inputframe._rebind.operation import CANCEL_CONTROLS, LISTEN_SECONDS, Rebind
from inputframe._rebind.prompts import InputPrompt, PromptCache, get_control_prompt
from inputframe._runtime import consumption
from inputframe._runtime.action_state import Subscriber
from inputframe._runtime.pad_slots import Motor, PadInfo
from inputframe._runtime.player_actions import PlayerActions, create_player
from inputframe._runtime.raw_controls import RawControls

F = TypeVar("F", bound=InputFrame)
G = TypeVar("G", bound=InputFrame)


class Input(Generic[F]):
    """Converts submitted events into one immutable frame for each `update`.

    `actions` is a subclass of `InputFrame` or an `InputAsset`, and every map starts enabled. An
    `Input` polls no device and reads no clock. Raises `AssetError` for a class with invalid
    declarations.
    """

    __wrapped__: PlayerActions[F]
    #: The effective bindings and the player's preferences.
    bindings: Bindings

    @overload
    def __init__(self: Input[InputFrame], actions: InputAsset) -> None: ...
    @overload
    def __init__(self, actions: type[F], asset: InputAsset | None = None) -> None: ...
    def __init__(self, actions: type[F] | InputAsset, asset: InputAsset | None = None) -> None:
        player: PlayerActions[Any]
        if isinstance(actions, InputAsset):
            player = create_player(InputFrame, actions)
        elif isinstance(actions, type) and issubclass(actions, InputFrame):
            player = create_player(actions, compile_asset(actions, asset))
        else:
            actual = "an instance" if isinstance(actions, InputFrame) else format_value(actions)
            raise TypeError(f"expected a subclass of InputFrame or an InputAsset, not {actual}")
        _attach_facade(self, player)

    @property
    def asset(self) -> InputAsset:
        """The maps, actions and schemes, with their default bindings."""
        return self.__wrapped__.config.asset

    @property
    def frame(self) -> F:
        """The frame that the last `update` returned."""
        return self.__wrapped__.frame

    @cached_property
    def raw(self) -> RawControls:
        """The raw control values, independent of bindings."""
        return RawControls(self.__wrapped__)

    @contextmanager
    def lend(self, actions: type[G]) -> Iterator[Input[G]]:
        """Suspend every player's actions, and yield a temporary `Input` for the class `actions`.

        This input's `update`, or `Host.next_frame`, then also updates the temporary input's
        `frame`.
        """
        with self.__wrapped__.suspend_players(actions) as player:
            yield wrap_player(player)

    def reload_asset(self) -> None:
        """Reload the asset's file, preserving the overrides and the set of enabled maps.

        Raises `AssetError` for an invalid asset, and changes nothing.
        """
        asset_reload.reload_asset(self.__wrapped__)

    # Events

    def submit(self, path: str, value: float | Sequence[float]) -> None:
        """Queue `value` for the control at `path`: 0 to 1 for a button, `(x, y)` for a 2-D control.

        Pointer motion and the wheel take a delta, in notches for the wheel. A non-finite `value` is
        treated as 0.
        """
        player = self.__wrapped__
        player.system.submit_event(path, value, min(player.pad_slots) if player.pad_slots else 1)

    def update(self, dt: float) -> F:
        """Apply the queued events, `dt` seconds after the last update, and return the frame.

        A `dt` that is negative, not finite, or 1e9 or more counts as 0.
        """
        player = self.__wrapped__
        player.system.advance_frame(dt)
        return player.frame

    def interrupt(self, prefix: str = "") -> None:
        """Interrupt held controls without a release event, as on focus loss.

        `prefix` selects a device or a control: "<Mouse>", "<Touchscreen>/touch0". Raises
        `PathError` if it is invalid.
        """
        self.__wrapped__.system.interrupt_controls(prefix)

    # Devices

    def connect_pad(
        self, name: str = "", vendor: int = 0, *, standard: bool = True, motor: Motor | None = None
    ) -> int:
        """Assign a slot to the pad with `name` and USB `vendor` id, and return the slot number.

        A reconnected pad model is assigned its previous slot. `standard` is whether the pad has the
        standard layout, and `motor` is the rumble callback.
        """
        return self.__wrapped__.system.connect_pad(name, vendor, motor, standard=standard)

    def disconnect_pad(self, number: int) -> None:
        """Interrupt the held controls of pad `number`.

        The slot stays reserved until `free_pad` is called.
        """
        self.__wrapped__.system.disconnect_pad(number)

    def free_pad(self, number: int) -> None:
        """Release the slot `number`, if the pad in that slot is disconnected."""
        self.__wrapped__.system.release_pad_slot(number)

    @property
    def pads(self) -> list[PadInfo]:
        """Every pad that has a slot, connected or not."""
        return self.__wrapped__.system.pads.list_pads()

    def rumble(self, strong: float, weak: float, seconds: float, *, pad: int | None = None) -> bool:
        """Run the motors of `pad`, by default the active pad. Return whether a motor started.

        `strong` and `weak` are strengths from 0 to 1, multiplied by the player's preference. The
        duration `seconds` is clamped to 5. The rumble stops on focus loss. This method raises no
        exceptions.
        """
        return self.__wrapped__.run_rumble(strong, weak, seconds, pad)

    @property
    def device(self) -> DeviceType | None:
        """The type of this player's active device, or None before the first input."""
        device = self.__wrapped__.last_device
        return device.type if device else None

    def set_key_labels(self, labels: Mapping[str, str]) -> None:
        """Set `labels`, which maps key names to labels on the player's layout: `{"w": "z"}`."""
        self.__wrapped__.system.set_key_labels(labels)

    # Maps and schemes

    def enable(self, *maps: str) -> None:
        """Enable `maps`. A button that is already down is ignored until it is pressed again."""
        for map_name in maps:
            self.__wrapped__.enable_map(map_name)

    def disable(self, *maps: str) -> None:
        """Disable `maps`, interrupting held actions and canceling interactions in `maps`."""
        for map_name in maps:
            self.__wrapped__.disable_map(map_name)

    def is_enabled(self, map_name: str) -> bool:
        """Return whether the map `map_name` is enabled, or will be in the next frame."""
        return self.__wrapped__.is_map_enabled(map_name)

    def restrict(self, scheme: str | None) -> None:
        """Use only the bindings of `scheme`, or those of every scheme if `scheme` is None."""
        self.__wrapped__.restrict_scheme(scheme)

    # Actions

    def on(
        self,
        action: ActionName,
        *,
        started: Subscriber | None = None,
        performed: Subscriber | None = None,
        canceled: Subscriber | None = None,
    ) -> Callable[[], None]:
        """Subscribe the `started`, `performed` and `canceled` callbacks to `action`.

        Return a function that unsubscribes the callbacks. Subscribers are called in the order of
        the events, inside `update`, after `frame` is set.
        """
        return self.__wrapped__.get_action(action).add_subscribers(
            {"started": started, "performed": performed, "canceled": canceled}
        )

    def claim(self, action: ActionName) -> bool:
        """Consume the press that drives `action`. Return False if there is no unclaimed press.

        Until released, the pressed control then reports its default value to every action and raw
        read.
        """
        return consumption.claim_press(self.__wrapped__, action)

    def end_hold(self, action: ActionName) -> None:
        """Interrupt only `action`, whether held or toggled.

        `action` stays inactive until the player releases the control and presses it again.
        """
        consumption.end_hold(self.__wrapped__, action)

    def take(self, action: ActionName) -> bool:
        """Consume the buffered press of `action`, and return whether a press was buffered."""
        return consumption.consume_buffered_press(self.__wrapped__, action)

    def control_of(self, action: ActionName) -> InputControl | None:
        """Return the physical control that currently drives or last pressed `action`."""
        binding = self.__wrapped__.get_action(action).get_active_binding()
        return binding.get_active_trigger().control if binding else None

    def binding_of(self, action: ActionName) -> InputBinding | None:
        """Return the binding that currently drives or last pressed `action`."""
        binding = self.__wrapped__.get_action(action).get_active_binding()
        return binding.trigger_bindings[binding.get_active_trigger()] if binding else None

    def get_bound_controls(self, action: ActionName) -> frozenset[InputControl]:
        """Return the physical controls that can drive `action`, except modifiers."""
        compiled_bindings = self.__wrapped__.get_compiled_bindings()[
            self.asset.get_action(action).name
        ]
        return frozenset(
            control
            for compiled in compiled_bindings
            for trigger in compiled.iterate_triggers()
            for control in get_physical_controls(trigger)
        )

    # Prompts and rebinding

    @cached_property
    def _prompt_cache(self) -> PromptCache:
        return PromptCache(self.__wrapped__)

    def prompt(self, action: ActionName, scheme: str | None = None) -> InputPrompt:
        """Return the prompt for `action` in `scheme` (default: the active device's scheme)."""
        return self._prompt_cache.get_action_prompt(action, scheme)

    def label(self, control: str | InputControl) -> InputPrompt:
        """Return the prompt for one `control`, on this player's keyboard layout or pad."""
        return get_control_prompt(self.__wrapped__, control)

    def rebind(
        self,
        action: ActionName | InputBinding,
        *,
        scheme: str | None = None,
        part: str | None = None,
        cancel_on: Iterable[str] = CANCEL_CONTROLS,
        timeout: float = LISTEN_SECONDS,
        confirm_overlaps: bool = False,
    ) -> Rebind:
        """Start listening for a new control for `action`, and return the `Rebind` operation.

        `action` is a binding, or an action whose first binding in `scheme` is rebound. `scheme`
        defaults to the active scheme. All actions are suspended until the rebind stops listening.
        `part` selects one part of a composite. The rebind is cancelled by a control in `cancel_on`,
        or after `timeout` seconds. With `confirm_overlaps`, it stops in `RebindState.OVERLAP`
        before it applies a control that another map also uses.
        """
        if not isinstance(action, InputBinding):
            scheme = scheme or self.__wrapped__.scheme
            action = self.bindings.find(action, scheme=scheme, part=part)
        return Rebind(
            self.__wrapped__, action, scheme, cancel_on, timeout, confirm_overlaps=confirm_overlaps
        )

    @property
    def listening(self) -> bool:
        """Whether a rebind is waiting for a control."""
        return self.__wrapped__.system.is_capturing

    def save_bindings(self) -> str:
        """Return the overrides as the text of `bindings.json`.

        The first player's text also has the overrides of the other local players.
        """
        record_format = get_binding_formats(self.__wrapped__.config)[0]
        return record_format.format(record_format.read())

    def load_bindings(self, text: str) -> LoadReport:
        """Replace the overrides with those in `text`, the contents of `bindings.json`.

        Raises `RecordError` for invalid `text`, and changes nothing.
        """
        config = self.__wrapped__.config
        load_report = get_binding_formats(config)[0].load(text)
        for profile in (config, *config.profiles.values()):
            profile.mark_bindings_reset([ALL_KEYS])
        return load_report


def wrap_player(player: PlayerActions[F]) -> Input[F]:
    """Return the `Input` facade of `player`, creating the facade on first use."""
    if player.facade is None:
        _attach_facade(object.__new__(Input), player)
    return cast("Input[F]", player.facade)


def _attach_facade(facade: Input[F], player: PlayerActions[F]) -> None:
    facade.__wrapped__ = player
    facade.bindings = wrap_profile(player)
    player.facade = facade
