"""`load_asset`, which reads, parses and validates an asset file."""

import logging
from collections import Counter
from collections.abc import Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from inputframe._assets.diagnostics import DiagnosticCollector, escape_unprintable
from inputframe._assets.expressions import Factories
from inputframe._assets.unity import parse_unity_asset
from inputframe._assets.validation import build_asset
from inputframe._model.asset import AssetDiagnostic, InputAsset
from inputframe._model.text_decoding import decode_text

MAX_FILE_BYTES = 8 << 20
MAX_LOGGED_NOTES = 20
ASSET_SUFFIXES = (".inputactions", ".vxinput")


def load_asset(
    path: str | PathLike[str],
    *,
    processors: Factories | None = None,
    interactions: Factories | None = None,
) -> InputAsset:
    """Load the Unity `.inputactions` or Vixen `.vxinput` file at `path`.

    `processors` and `interactions` map custom names in the file to factories, which are called
    with the file's parameters. Raises `AssetError`, which lists every error.
    """
    file = Path(path)
    suffix = file.suffix.casefold()
    diagnostics = DiagnosticCollector(str(file), is_lenient=suffix == ".inputactions")
    if suffix not in ASSET_SUFFIXES:
        diagnostics.raise_fatal_error(
            "", f"the file name must end in {' or '.join(ASSET_SUFFIXES)}"
        )
    text = _read_text(file, diagnostics)
    if diagnostics.is_lenient:
        definition = parse_unity_asset(text, file.stem, diagnostics)
    else:
        from inputframe._assets.vixen import parse_vixen_asset  # Only these games bundle PyYAML.

        definition = parse_vixen_asset(text, file.stem, diagnostics)
    asset = build_asset(definition, diagnostics, processors, interactions)
    asset.file = file.absolute()
    asset.loader = partial(load_asset, asset.file, processors=processors, interactions=interactions)
    if asset.notes:
        logging.getLogger("inputframe").warning("%s", format_asset_warnings(file.name, asset.notes))
    return asset


def format_asset_warnings(file_name: str, notes: Sequence[AssetDiagnostic]) -> str:
    """Return a log message for `file_name` with up to `MAX_LOGGED_NOTES` warnings from `notes`.

    The least frequent messages are listed first.
    """
    counts = Counter(note.message for note in notes)
    listed_notes = sorted(notes, key=lambda note: counts[note.message])[:MAX_LOGGED_NOTES]
    lines = [f"{file_name} has inert or altered bindings:", *(f"  {note}" for note in listed_notes)]
    if omitted_count := len(notes) - len(listed_notes):
        lines.append(f"  and {omitted_count} more; run `inputframe check` to list them all")
    return "\n".join(map(escape_unprintable, lines))


def _read_text(file: Path, diagnostics: DiagnosticCollector) -> str:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            diagnostics.raise_fatal_error(
                "", f"the file is over the limit of {MAX_FILE_BYTES >> 20} MB"
            )
        return decode_text(data)
    except OSError as error:
        diagnostics.raise_fatal_error("", f"cannot read the file: {error.strerror}")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        diagnostics.raise_fatal_error(f"line {line}", "invalid UTF-8: save the file as UTF-8")
