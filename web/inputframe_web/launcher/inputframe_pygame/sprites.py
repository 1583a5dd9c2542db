"""Keeps the `image` and `rect` that a sprite sets before it calls `Sprite.__init__`.

pygame keeps them, and pygame-ce resets them to None.
"""

from typing import Any

from pygame.sprite import Sprite


def patch_sprites() -> None:
    """Replace `Sprite.__init__` with one that leaves an existing `image` and `rect` unchanged."""
    original_init = Sprite.__init__

    def initialize_sprite(self: Sprite, *groups: Any) -> None:
        image, rect = (getattr(self, f"_Sprite__{name}", None) for name in ("image", "rect"))
        original_init(self)
        vars(self).update(_Sprite__image=image, _Sprite__rect=rect)
        if groups:
            self.add(*groups)

    Sprite.__init__ = initialize_sprite  # type: ignore[method-assign]
