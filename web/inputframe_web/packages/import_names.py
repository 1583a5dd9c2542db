"""Maps the name of a top-level module to the well-known package that installs the module."""

from inputframe_web.packages.pyodide_index import read_lock_entries

#: Packages that games use and that Pyodide's lock file lacks.
_GAME_PACKAGES_BY_MODULE = {
    "OpenGL": "pyopengl",
    "dotenv": "python-dotenv",
    "esper": "esper",
    "glm": "pyglm",
    "i18n": "python-i18n",
    "opensimplex": "opensimplex",
    "pathfinding": "pathfinding",
    "perlin_noise": "perlin-noise",
    "pgzero": "pgzero",
    "pgzrun": "pgzero",
    "pygame_gui": "pygame-gui",
    "pygame_menu": "pygame-menu-ce",
    "pygame_textinput": "pygame-textinput",
    "pygame_widgets": "pygame-widgets",
    "pymunk": "pymunk",
    "pyscroll": "pyscroll",
    "pytmx": "pytmx",
    "pytweening": "pytweening",
    "thorpy": "thorpy",
    "toml": "toml",
}
#: Redistributions of the modules that Python 3.12 and 3.13 removed. Pyodide has `audioop`.
_REPLACEMENT_PACKAGES_BY_MODULE = {
    module: f"standard-{module}"
    for module in (
        *("aifc", "asynchat", "asyncore", "cgi", "cgitb", "chunk", "distutils", "imghdr"),
        *("mailcap", "nntplib", "pipes", "smtpd", "sndhdr", "sunau", "telnetlib", "uu", "xdrlib"),
    )
} | {"imp": "zombie-imp"}


def get_packages_by_module() -> dict[str, str]:
    """Return the normalised name of each well-known package, by top-level module."""
    lock_entries = read_lock_entries().values()
    pyodide_packages = {
        module: entry.name for entry in lock_entries for module in entry.import_names
    }
    return pyodide_packages | _GAME_PACKAGES_BY_MODULE | _REPLACEMENT_PACKAGES_BY_MODULE
