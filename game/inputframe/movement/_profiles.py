"""The two movement profiles and their default bindings."""

from typing import NamedTuple

from inputframe._assets.declarations import axis, bind, button, opposites, vector
from inputframe._model.frame import InputFrame


class _SharedControls(InputFrame):
    # Y points down, so forward is negative until `MovementSource` negates it.
    walk = axis(
        opposites("<Keyboard>/w", "<Keyboard>/s"),
        opposites("<Keyboard>/upArrow", "<Keyboard>/downArrow"),
        "<Gamepad>/leftStick/y",
    )
    orbit = button("<Mouse>/rightButton")
    look = vector("<Mouse>/delta", preferences=["sensitivity", "invert_y"])
    zoom = axis(bind("<Mouse>/scroll/y", fixed=True))


class SandboxControls(_SharedControls):
    strafe = axis(opposites("<Keyboard>/a", "<Keyboard>/d"), "<Gamepad>/leftStick/x")
    sprint = button("<Keyboard>/shift", "<Gamepad>/leftStickPress")
    fly = axis(
        opposites("<Keyboard>/q", "<Keyboard>/e"),
        opposites("<Gamepad>/leftTrigger", "<Gamepad>/rightTrigger"),
    )
    toggle_flight = button("<Keyboard>/space", "<Gamepad>/buttonNorth")


class BlizzlikeControls(_SharedControls):
    strafe = axis(opposites("<Keyboard>/q", "<Keyboard>/e"), "<Gamepad>/leftStick/x")
    steer = axis(opposites("<Keyboard>/a", "<Keyboard>/d"))
    turn = axis(
        opposites("<Keyboard>/leftArrow", "<Keyboard>/rightArrow"), "<Gamepad>/rightStick/x"
    )


class MovementProfile(NamedTuple):
    """A movement profile. `controls` is the frame class that declares the actions and bindings."""

    name: str
    controls: type[InputFrame]
    turn_rate: float  # radians per second
    can_sprint: bool
    can_fly: bool


#: The profile that strafes, sprints and flies, and does not turn with the keyboard.
RENDER_SANDBOX = MovementProfile(
    "RenderSandbox", SandboxControls, 0.0, can_sprint=True, can_fly=True
)
#: The profile that turns with the keyboard. It is also the default for an unknown name.
BLIZZLIKE_335 = MovementProfile(
    "Blizzlike335", BlizzlikeControls, 3.141594, can_sprint=False, can_fly=False
)


def profile_named(name: str) -> MovementProfile:
    """Return the profile called `name`, ignoring case, or `BLIZZLIKE_335` if `name` is unknown."""
    return RENDER_SANDBOX if name.casefold() == RENDER_SANDBOX.name.casefold() else BLIZZLIKE_335
