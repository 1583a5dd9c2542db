"""The table of keyboard keys by physical position, which defines every platform's key codes."""

from string import ascii_lowercase
from typing import NamedTuple

from inputframe._model.translation import mark_control_name


class KeyDefinition(NamedTuple):
    name: str  # Unity's control name
    code: str  # the browser's `KeyboardEvent.code`
    scancode: int  # the USB usage, which is SDL's scancode
    label: str  # on a US keyboard, in English
    printable: bool = False  # whether its label depends on the keyboard layout


_NAMED_KEYS = (
    KeyDefinition("enter", "Enter", 40, mark_control_name("Enter")),
    KeyDefinition("escape", "Escape", 41, mark_control_name("Esc")),
    KeyDefinition("backspace", "Backspace", 42, mark_control_name("Backspace")),
    KeyDefinition("tab", "Tab", 43, mark_control_name("Tab")),
    KeyDefinition("space", "Space", 44, mark_control_name("Space")),
    KeyDefinition("minus", "Minus", 45, "-", True),
    KeyDefinition("equals", "Equal", 46, "=", True),
    KeyDefinition("leftBracket", "BracketLeft", 47, "[", True),
    KeyDefinition("rightBracket", "BracketRight", 48, "]", True),
    KeyDefinition("backslash", "Backslash", 49, "\\", True),
    KeyDefinition("semicolon", "Semicolon", 51, ";", True),
    KeyDefinition("quote", "Quote", 52, "'", True),
    KeyDefinition("backquote", "Backquote", 53, "`", True),
    KeyDefinition("comma", "Comma", 54, ",", True),
    KeyDefinition("period", "Period", 55, ".", True),
    KeyDefinition("slash", "Slash", 56, "/", True),
    KeyDefinition("capsLock", "CapsLock", 57, mark_control_name("Caps Lock")),
    KeyDefinition("printScreen", "PrintScreen", 70, mark_control_name("Print Screen")),
    KeyDefinition("scrollLock", "ScrollLock", 71, mark_control_name("Scroll Lock")),
    KeyDefinition("pause", "Pause", 72, mark_control_name("Pause")),
    KeyDefinition("insert", "Insert", 73, mark_control_name("Insert")),
    KeyDefinition("home", "Home", 74, mark_control_name("Home")),
    KeyDefinition("pageUp", "PageUp", 75, mark_control_name("Page Up")),
    KeyDefinition("delete", "Delete", 76, mark_control_name("Delete")),
    KeyDefinition("end", "End", 77, mark_control_name("End")),
    KeyDefinition("pageDown", "PageDown", 78, mark_control_name("Page Down")),
    KeyDefinition("rightArrow", "ArrowRight", 79, mark_control_name("Right")),
    KeyDefinition("leftArrow", "ArrowLeft", 80, mark_control_name("Left")),
    KeyDefinition("downArrow", "ArrowDown", 81, mark_control_name("Down")),
    KeyDefinition("upArrow", "ArrowUp", 82, mark_control_name("Up")),
    KeyDefinition("numLock", "NumLock", 83, mark_control_name("Num Lock")),
    KeyDefinition("numpadDivide", "NumpadDivide", 84, "Num /"),
    KeyDefinition("numpadMultiply", "NumpadMultiply", 85, "Num *"),
    KeyDefinition("numpadMinus", "NumpadSubtract", 86, "Num -"),
    KeyDefinition("numpadPlus", "NumpadAdd", 87, "Num +"),
    KeyDefinition("numpadEnter", "NumpadEnter", 88, mark_control_name("Num Enter")),
    KeyDefinition("numpadPeriod", "NumpadDecimal", 99, "Num ."),
    KeyDefinition("OEM1", "IntlBackslash", 100, "<", True),
    KeyDefinition("contextMenu", "ContextMenu", 101, mark_control_name("Menu")),
    KeyDefinition("numpadEquals", "NumpadEqual", 103, "Num ="),
    KeyDefinition("OEM2", "IntlRo", 135, "Ro", True),
    KeyDefinition("OEM3", "IntlYen", 137, "Yen", True),
    KeyDefinition("leftCtrl", "ControlLeft", 224, mark_control_name("Left Ctrl")),
    KeyDefinition("leftShift", "ShiftLeft", 225, mark_control_name("Left Shift")),
    KeyDefinition("leftAlt", "AltLeft", 226, mark_control_name("Left Alt")),
    KeyDefinition("leftMeta", "MetaLeft", 227, mark_control_name("Left Meta")),
    KeyDefinition("rightCtrl", "ControlRight", 228, mark_control_name("Right Ctrl")),
    KeyDefinition("rightShift", "ShiftRight", 229, mark_control_name("Right Shift")),
    KeyDefinition("rightAlt", "AltRight", 230, mark_control_name("Right Alt")),
    KeyDefinition("rightMeta", "MetaRight", 231, mark_control_name("Right Meta")),
    KeyDefinition("back", "BrowserBack", 270, mark_control_name("Back")),
)
_DIGITS = "1234567890"

KEYS: dict[str, KeyDefinition] = {
    key.name: key
    for key in (
        *(
            KeyDefinition(letter, f"Key{letter.upper()}", 4 + index, letter.upper(), True)
            for index, letter in enumerate(ascii_lowercase)
        ),
        *(
            KeyDefinition(digit, f"Digit{digit}", 30 + index, digit)
            for index, digit in enumerate(_DIGITS)
        ),
        *(
            KeyDefinition(f"numpad{digit}", f"Numpad{digit}", 89 + index, f"Num {digit}")
            for index, digit in enumerate(_DIGITS)
        ),
        *(
            KeyDefinition(f"f{n}", f"F{n}", n + (57 if n <= 12 else 91), f"F{n}")
            for n in range(1, 25)
        ),
        *_NAMED_KEYS,
    )
}
