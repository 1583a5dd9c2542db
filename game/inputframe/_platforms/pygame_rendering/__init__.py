"""A `Painter` for pygame surfaces. Only sites with pygame-ce include this package."""
