"""The stateful classes that convert submitted events to frames."""
