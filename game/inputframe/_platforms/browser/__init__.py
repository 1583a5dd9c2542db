"""The browser platform. The device adapters do not import Pyodide, and also run in CPython."""
