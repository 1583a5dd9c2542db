"""A Sphinx extension that adapts the manual's plain Markdown, which GitHub also renders."""

import inspect
import os
import re
import shutil
import sys
from importlib import import_module
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer
from sphinx.util import logging

_LINK_PATTERN = re.compile(r"(?<!!)\[([^\]]+)\]\((?!https?:|#)([^)#]+)\)")
_EXPORTS_PATTERN = re.compile(r"^From `([\w.]+)`:((?:\s`\w+`[,.])+)", re.MULTILINE)
#: The built-in base classes, whose methods are not part of this API.
_BUILTIN_BASES = "object, tuple, str, int, BaseException, Enum, Mapping"


def _format_navigation(readme: str) -> str:
    """Return a toctree for each subsection of the README's Manual section."""
    toctrees = []
    for section in readme.partition("\n## Manual\n")[2].split("\n### ")[1:]:
        entries = "".join(f"{title} <{path}>\n" for title, path in _LINK_PATTERN.findall(section))
        caption = section.partition("\n")[0]
        toctrees.append(f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{entries}```\n")
    return "".join(toctrees)


def _read_doc_comment(name: str, value: object) -> str:
    """Return the `#:` comment of the constant `name`. autodoc does not follow a re-export."""
    for module_name, module in list(sys.modules.items()):
        if module_name.startswith("inputframe") and vars(module).get(name) is value:
            comments = ModuleAnalyzer.for_module(module_name).find_attr_docs()
            if lines := comments.get(("", name)):
                return " ".join(lines)
    logging.getLogger(__name__).warning("The exported name %s has no #: comment.", name)
    return ""


def _format_autodoc_directives(exports: re.Match[str]) -> str:
    """Return the directives that document the names of one "From `module`:" paragraph."""
    module = import_module(exports[1])
    lines = [f".. currentmodule:: {module.__name__}"]
    for name in re.findall(r"\w+", exports[2]):
        value = getattr(module, name)
        if inspect.isclass(value):
            lines.append(
                f".. autoclass:: {name}\n   :members:\n   :undoc-members:\n"
                f"   :inherited-members: {_BUILTIN_BASES}"
            )
        elif inspect.isfunction(inspect.unwrap(value)):
            lines.append(f".. autofunction:: {name}")
        else:
            lines.append(f".. data:: {name}\n\n   {_read_doc_comment(name, value)}")
    directives = "\n\n".join(lines)
    return f"Import these from `{module.__name__}`.\n\n```{{eval-rst}}\n{directives}\n```"


def _resolve_source_links(root: Path, page_name: str, text: str) -> str:
    """Point the links in `text` to source files at GitHub, or outside a workflow show the path."""

    def resolve_link(link: re.Match[str]) -> str:
        if link[2].endswith(".md"):
            return link[0]
        target = ((root / page_name).parent / link[2]).resolve()
        if not target.exists():
            logging.getLogger(__name__).warning("%s does not exist", link[2], location=page_name)
            return link[1]
        path = target.relative_to(root).as_posix()
        if repository := os.environ.get("GITHUB_REPOSITORY"):
            return f"[{link[1]}](https://github.com/{repository}/blob/HEAD/{path})"
        return link[1] if path in link[1] else f"{link[1]} (`{path}`)"

    return _LINK_PATTERN.sub(resolve_link, text)


def _adapt_page(app: Sphinx, page_name: str, source: list[str]) -> None:
    text = _resolve_source_links(Path(app.srcdir), page_name, source[0])
    if page_name == app.config.root_doc:
        text += _format_navigation(text)
    source[0] = _EXPORTS_PATTERN.sub(_format_autodoc_directives, text)


def _remove_generated_docstring(
    app: Sphinx, kind: str, name: str, value: object, options: object, lines: list[str]
) -> None:
    """Clear the docstring that Python generates for a field of a named tuple."""
    if lines and lines[0].startswith("Alias for field number"):
        lines.clear()


def _write_index_page(app: Sphinx, error: Exception | None) -> None:
    if not error:
        shutil.copyfile(app.outdir / f"{app.config.root_doc}.html", app.outdir / "index.html")


def setup(app: Sphinx) -> None:
    """Register this extension's handlers with `app`."""
    app.connect("source-read", _adapt_page)
    app.connect("autodoc-process-docstring", _remove_generated_docstring)
    app.connect("build-finished", _write_index_page)
