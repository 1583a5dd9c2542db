"""Implements `inputframe new`."""

import json
import secrets
import shlex
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from inputframe._internal_api import read_game_info
from inputframe_web.errors import BuildError
from inputframe_web.resources import get_bundled_path

_PYPROJECT_TEMPLATE = """[tool.inputframe]
id = {id}  # The storage key for saves and bindings. Do not change it after publishing.
title = {title}
description = "Roll about, and collect coins."

[tool.pytest.ini_options]
testpaths = ["tests"]
# pytest-playwright's own `base_url` fixture.
filterwarnings = ["ignore:Session-scoped fixtures defined as instance methods"]
"""
_REQUIREMENTS_TEMPLATE = """\
# inputframe is not on PyPI, where another project may own that name. The workflow needs a URL that
# GitHub can reach, as in: inputframe[test] @ git+https://HOST/OWNER/inputframe@COMMIT
inputframe[test] @ {origin}
"""
_GITIGNORE = ".venv/\ndist/\ntest-results/\n__pycache__/\n.*_cache/\n"
_README_TEMPLATE = """# {title}

```sh
pip install -r requirements.txt
inputframe play .            # in a browser, reloading on save; --desktop for a window
pytest                       # headless, and in Chromium with a virtual pad
inputframe build .           # a static site, in dist/web
```

On GitHub, each push to main is tested and published to Pages. First set the repository's Pages
source to GitHub Actions, and check that GitHub can reach the URL in `requirements.txt`.
"""


def write_starter_game(directory: Path, *, with_pygame: bool) -> str:
    """Write the starter game into a new or empty `directory`, and return usage instructions.

    If `with_pygame` is true, the starter game uses pygame.
    """
    if directory.exists() and (
        directory.is_file() or any(path.name != ".git" for path in directory.iterdir())
    ):
        raise BuildError(f"{directory} is not an empty directory. Pass a new or empty one as DIR.")
    info = read_game_info(directory)
    files = _read_template("starter") | (_read_template("starter-pygame") if with_pygame else {})
    files |= {
        "pyproject.toml": _PYPROJECT_TEMPLATE.format(
            id=_format_toml_string(f"{info.id}-{secrets.token_hex(4)}"),
            title=_format_toml_string(info.title),
        ),
        "requirements.txt": _REQUIREMENTS_TEMPLATE.format(origin=_get_install_url()),
        "README.md": _README_TEMPLATE.format(title=info.title),
        ".gitignore": _GITIGNORE,
        ".github/workflows/pages.yml": get_bundled_path("static/pages-workflow.yml").read_text(
            "utf-8"
        ),
    }
    try:
        for name, text in files.items():
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            (directory / name).write_text(text, "utf-8")
    except OSError as error:
        raise BuildError(f"The game could not be written to {directory}: {error}") from error
    steps = [f"cd {shlex.quote(str(directory))}", "inputframe play .", "pytest"]
    if not find_spec("pytest_playwright"):
        steps.insert(-1, "pip install -r requirements.txt")
    return "\n  ".join([f"Wrote {len(files)} files to {directory}. Next:\n", *steps])


def _read_template(name: str) -> dict[str, str]:
    directory = get_bundled_path(f"examples/{name}")
    return {
        path.relative_to(directory).as_posix(): path.read_text("utf-8")
        for path in directory.rglob("*.py")
    }


def _format_toml_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _get_install_url() -> str:
    """Return the URL that pip installed inputframe from.

    The name `inputframe` on PyPI may belong to another project.
    """
    direct_url_json = distribution("inputframe").read_text("direct_url.json")
    direct_url: dict[str, Any] = json.loads(
        direct_url_json or '{"url": "file:///PATH/TO/INPUTFRAME"}'
    )
    if vcs := direct_url.get("vcs_info"):
        url = direct_url["url"].replace("file:///", "file://localhost/")  # pip 23 requires a host.
        return f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    return str(direct_url["url"])
