"""Selects the events that the game binds, on which the page calls `preventDefault`."""

from collections.abc import Iterable

from inputframe._model.keys import KEYS
from inputframe._platforms.browser.wire import MODIFIERS, EventFlag

# The left button keeps its default. The right button's context menu is cancelled separately.
_EVENT_NAMES = {f"<Keyboard>/{key.name}": key.code for key in KEYS.values()} | {
    "<Mouse>/middleButton": "button1",
    "<Mouse>/backButton": "button3",
    "<Mouse>/forwardButton": "button4",
}
_MODIFIER_FLAGS = {f"<Keyboard>/{name}": flag for name, flag in MODIFIERS.items()}
_NO_DEFAULT = ""
_SCROLL = "<Mouse>/scroll"
_MODIFIER_COMBINATIONS = range(
    (EventFlag.CTRL | EventFlag.SHIFT | EventFlag.ALT | EventFlag.META) + 1
)


def list_cancelled_defaults(chords: Iterable[frozenset[str]], *, is_capturing: bool) -> list[str]:
    """Return `name+flags` for each browser event whose default action `chords` must cancel.

    A name is a key code, `buttonN` or `wheel`. If `is_capturing`, all names are included.
    """
    parsed_chords = [(_get_event_names(chord), _get_modifier_flags(chord)) for chord in chords]
    if is_capturing:
        parsed_chords += [({name}, 0) for name in (*_EVENT_NAMES.values(), "wheel")]
    # A modifier that is bound alone, to crouch or sprint, is held along with other keys.
    standalone_flags = 0
    for names, flags in parsed_chords:
        if not names:
            standalone_flags |= flags

    cancelled: set[str] = set()
    for names, required_flags in parsed_chords:
        for name in names - {_NO_DEFAULT}:
            # Shift+Tab keeps its default, so the keyboard can leave a game that binds Tab.
            allowed_flags = (
                required_flags | standalone_flags | (0 if name == "Tab" else EventFlag.SHIFT)
            )
            if name == "wheel" and not required_flags & EventFlag.CTRL:
                allowed_flags &= ~EventFlag.CTRL  # Browsers report pinch zoom as Ctrl+wheel.
            cancelled.update(
                f"{name}+{flags}"
                for flags in _MODIFIER_COMBINATIONS
                if flags & required_flags == required_flags and not flags & ~allowed_flags
            )
    if is_capturing or standalone_flags & EventFlag.ALT:  # Tapping Alt focuses the menu bar.
        cancelled.update(
            f"Alt{side}+{flags}" for side in ("Left", "Right") for flags in (0, EventFlag.ALT)
        )
    return sorted(cancelled)


def _get_event_names(chord: frozenset[str]) -> set[str]:
    return {
        "wheel" if path.startswith(_SCROLL) else _EVENT_NAMES.get(path, _NO_DEFAULT)
        for path in chord
        if path not in _MODIFIER_FLAGS
    }


def _get_modifier_flags(chord: frozenset[str]) -> int:
    return sum({_MODIFIER_FLAGS.get(path, 0) for path in chord})
