"""The control, value, asset and frame types that every other layer uses."""
