# Written by `inputframe generate`. Edit the asset, and run that again.

from pathlib import Path

from inputframe import Action, ButtonState, InputFrame, Vec2

ASSET = Path(__file__).parent / "Driftlands.inputactions"


class Controls(InputFrame, asset=ASSET):
    """One frame of the actions in the asset."""

    move = Action("Player/Move", Vec2)
    aim_pointer = Action("Player/AimPointer", Vec2)
    aim_stick = Action("Player/AimStick", Vec2)
    strike = Action("Player/Strike", ButtonState)
    dash = Action("Player/Dash", ButtonState)
    interact = Action("Player/Interact", ButtonState)
    revive = Action("Player/Revive", ButtonState)
    demolish = Action("Player/Demolish", ButtonState)
    inventory = Action("Player/Inventory", ButtonState)
    build_toggle = Action("Player/BuildToggle", ButtonState)
    menu = Action("Player/Menu", ButtonState)
    confirm = Action("Build/Confirm", ButtonState)
    build_cancel = Action("Build/Cancel", ButtonState)
    pick_prev = Action("Build/PickPrev", ButtonState)
    pick_next = Action("Build/PickNext", ButtonState)
    navigate = Action("UI/Navigate", Vec2)
    submit = Action("UI/Submit", ButtonState)
    ui_cancel = Action("UI/Cancel", ButtonState)
    point = Action("UI/Point", Vec2)
    click = Action("UI/Click", ButtonState)
    right_click = Action("UI/RightClick", ButtonState)
    middle_click = Action("UI/MiddleClick", ButtonState)
    scroll_wheel = Action("UI/ScrollWheel", Vec2)
    tracked_device_position = Action("UI/TrackedDevicePosition", Vec2)
    tracked_device_orientation = Action("UI/TrackedDeviceOrientation", Vec2)
