"""Defines `create_tuple`, which creates a `NamedTuple` without calling its constructor.

The generated constructor is Python code, which takes about three times as long as allocating the
tuple. A frame with one moving stick creates four such tuples, and a game's vector arithmetic
creates thousands. Pass every field: `create_tuple(Vec2, (x, y))`.
"""

create_tuple = tuple.__new__
