"""Selects the fonts that replace a desktop's system fonts, for a game that calls `SysFont`."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from inputframe_web import archives, runtime
from inputframe_web.cache import compute_digest, get_or_create_entry
from inputframe_web.layout import ROOT

#: The directory that launcher/inputframe_pygame/fonts.py reads.
_DIRECTORY = f"{ROOT}/inputframe_pygame/system_fonts"
_CALL_PATTERN = re.compile(rb"(?:SysFont|match_font)\(\s*+(?!None\b)|get_fonts\(")
_WEIGHTS = {"regular": "400Regular", "bold": "700Bold"}


class _Face(NamedTuple):
    """A font under the SIL Open Font License, and the families that it replaces."""

    name: str
    version: str
    integrity: str
    #: Lower case and without spaces, as pygame compares them.
    families: str


# These have the metrics of Arial, Times New Roman and Courier New. The first is the fallback.
_FACES = (
    _Face(
        "Arimo",
        "0.4.3",
        "kXMUJ303nJgKjJFr8yuiAY9dgIoAoj9HccKkaSw0J63/T4MSdxFejzfDUVLzUz+ohpQWinifV99QOAUQLcGKDg==",
        "arial sans sansserif helvetica liberationsans",
    ),
    _Face(
        "Tinos",
        "0.4.2",
        "MQkfvUO1Aw7UP3jRtWLcjda+udanoL8ecrbkjbc3ZdhSI1iW/Uil4uD8O0eOiIxU2v/FeAT2XjGNiz5oYUlucg==",
        "timesnewroman times timesroman serif georgia cambria constantia garamond palatino "
        "palatinolinotype bookantiqua baskerville dejavuserif liberationserif freeserif",
    ),
    _Face(
        "Cousine",
        "0.4.3",
        "rSl8RXKqxwz8xJvedqdiKtPghSwRAl5c+lMecDyZ1L+V+IQEx6mavMnYkO0KuKgNcHekJXwXZsbmv7zJWggmAw==",
        "couriernew courier monospace mono consolas lucidaconsole menlo monaco cascadiacode "
        "cascadiamono dejavusansmono liberationmono ubuntumono freemono fixedsys terminal",
    ),
)


def pack_system_fonts(game_files: Mapping[str, Path]) -> bytes | None:
    """Return an archive of the fonts that the modules in `game_files` may ask for, if any."""
    sources = [path.read_bytes() for name, path in game_files.items() if name.endswith(".py")]
    if not any(map(_CALL_PATTERN.search, sources)):
        return None
    # A family is a whole string, or one of a string's comma-separated parts.
    strings = {
        re.sub(rb"[ -]", b"", match).decode()
        for source in sources
        for match in re.findall(rb"""(?<=["',])[a-z -]{4,30}(?=["',])""", source.lower())
    }
    faces = [_FACES[0], *(face for face in _FACES[1:] if strings & set(face.families.split()))]
    index = json.dumps(
        [
            {"families": face.families.split()}
            | {key: f"{face.name}-{key}.ttf" for key in _WEIGHTS}
            for face in faces
        ]
    )

    def pack_faces() -> bytes:
        files = {name: data for face in faces for name, data in _read_face(face).items()}
        files["index.json"] = index.encode()
        return archives.pack_archive({f"{_DIRECTORY}/{name}": data for name, data in files.items()})

    key = compute_digest(archives.FORMAT, _DIRECTORY, index, *(face.integrity for face in faces))
    return get_or_create_entry("fonts", key, pack_faces)


def _read_face(face: _Face) -> dict[str, bytes]:
    package_name = f"@expo-google-fonts/{face.name.lower()}"
    tarball = runtime.fetch_npm_tarball(package_name, face.version, f"sha512-{face.integrity}")
    members = archives.read_tar(tarball.read_bytes())
    return {f"{face.name}-LICENSE.txt": members["package/LICENSE_FONT"]} | {
        f"{face.name}-{key}.ttf": members[f"package/{weight}/{face.name}_{weight}.ttf"]
        for key, weight in _WEIGHTS.items()
    }
