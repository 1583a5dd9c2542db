"""The controls that the pad wizard prompts for, in order, each with its instruction."""

from inputframe._model.translation import mark_translatable

INSTRUCTIONS = {
    "buttonSouth": mark_translatable("Press the bottom face button"),
    "buttonEast": mark_translatable("Press the right face button"),
    "buttonWest": mark_translatable("Press the left face button"),
    "buttonNorth": mark_translatable("Press the top face button"),
    "dpad/up": mark_translatable("Press up on the D-pad"),
    "dpad/down": mark_translatable("Press down on the D-pad"),
    "dpad/left": mark_translatable("Press left on the D-pad"),
    "dpad/right": mark_translatable("Press right on the D-pad"),
    "leftStick/right": mark_translatable("Push the left stick right, and let go"),
    "leftStick/down": mark_translatable("Push the left stick down, and let go"),
    "rightStick/right": mark_translatable("Push the right stick right, and let go"),
    "rightStick/down": mark_translatable("Push the right stick down, and let go"),
    "leftShoulder": mark_translatable("Press the left shoulder button"),
    "rightShoulder": mark_translatable("Press the right shoulder button"),
    "leftTrigger": mark_translatable("Pull the left trigger, and let go"),
    "rightTrigger": mark_translatable("Pull the right trigger, and let go"),
    "select": mark_translatable("Press Select"),
    "start": mark_translatable("Press Start"),
    "leftStickPress": mark_translatable("Click the left stick"),
    "rightStickPress": mark_translatable("Click the right stick"),
}
TARGETS = tuple(INSTRUCTIONS)
#: Once they are mapped, these two controls also operate the wizard.
SKIP_TARGET, BACK_TARGET = TARGETS[:2]
