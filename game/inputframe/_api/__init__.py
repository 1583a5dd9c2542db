"""The public facades. Each facade stores its implementation in `__wrapped__`."""
