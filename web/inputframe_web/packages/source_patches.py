"""Appends code to the modules of well-known packages that a browser or an older game needs."""

from pathlib import Path

from inputframe._internal_api import write_file_atomically
from inputframe_web.cache import compute_digest, get_entry_path

#: By installed path. Appending keeps the line numbers of the original code.
_SUFFIXES_BY_PATH = {
    "pygame_gui/core/resource_loaders.py": b"""

# Added by inputframe: a browser cannot start threads, so resources load in the calling thread.
def _load_without_threads(self, count, load, input_queue, output_queue, error_queue):
    while not input_queue.empty():
        resource, error = load(input_queue.get())
        output_queue.put(resource)
        if error:
            error_queue.put(error)


ThreadedLoader._start_output_threads = _load_without_threads
""",
    "pymunk/space.py": b"\n\n# Added by inputframe.\n%b\n\nrestore_legacy_api(Space)\n"
    % Path(__file__).with_name("pymunk_compatibility.py").read_bytes(),
}


def apply_source_patch(installed_path: str, file: Path) -> Path:
    """Return a patched copy of `file` in the cache, or `file` if `installed_path` has no patch."""
    if installed_path not in _SUFFIXES_BY_PATH:
        return file
    source = file.read_bytes() + _SUFFIXES_BY_PATH[installed_path]
    patched_file = get_entry_path("patched", compute_digest(source))
    write_file_atomically(patched_file, source)
    return patched_file
