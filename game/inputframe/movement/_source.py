"""`MovementSource`, which converts input frames to movement and camera intents."""

from inputframe._model.asset import AssetDiagnostic, AssetError, InputAsset
from inputframe._model.frame import InputFrame, get_declared_actions
from inputframe._model.vec2 import ZERO
from inputframe.movement._intent import CameraIntent, MoveIntent, compose_intent
from inputframe.movement._profiles import MovementProfile


class MovementSource:
    """A stateless converter from input frames to intents for `profile`.

    `asset` must have each action of `profile.controls`, with the same name and control type.
    Otherwise the constructor raises `AssetError`, which lists the missing actions.
    """

    def __init__(self, profile: MovementProfile, asset: InputAsset) -> None:
        self.profile = profile
        missing = [
            AssetDiagnostic(profile.name, f"needs one {action.type} action named {name!r}")
            for name, action in get_declared_actions(profile.controls).items()
            if (spec := asset.find_action(name)) is None or spec.type is not action.type
        ]
        if missing:
            raise AssetError(asset.name, *missing)

    def sample(self, frame: InputFrame) -> MoveIntent:
        """Return the movement intent for `frame`."""
        profile = self.profile
        walk = frame["walk"]
        strafe = frame["strafe"]
        turn = 0.0
        if profile.turn_rate and frame["orbit"].held:
            strafe += frame["steer"]
        elif profile.turn_rate:
            turn = frame["steer"] + frame["turn"]
        fly = frame["fly"] if profile.can_fly else 0.0
        return compose_intent(
            forward=-walk,
            back=walk,
            left=-strafe,
            right=strafe,
            up=fly,
            down=-fly,
            turn_left=-turn,
            turn_right=turn,
            sprint=profile.can_sprint and frame["sprint"].held,
            toggle_flight=profile.can_fly and frame["toggle_flight"].pressed,
        )

    def camera(self, frame: InputFrame) -> CameraIntent:
        """Return the camera intent for `frame`."""
        is_orbiting = frame["orbit"].held
        return CameraIntent(is_orbiting, frame["look"] if is_orbiting else ZERO, frame["zoom"])
