"""Renders index.html from a template, escaping all text that comes from the game."""

import html
import json
import re
from collections.abc import Mapping

from inputframe_web.cache import compute_digest
from inputframe_web.resources import get_bundled_path
from inputframe_web.site.downloads import compute_integrity


def escape_text(text: str) -> str:
    """Return `text` as ASCII, with HTML and template syntax escaped."""
    escaped = html.escape(text).replace("{", "&#123;").replace("\0", "")
    return escaped.encode("ascii", "xmlcharrefreplace").decode()


def render_page(
    template: str,
    *,
    description: str,
    icon: str,
    preview: str,
    shell_url: str,
    shell_source: bytes,
    manifest: Mapping[str, object],
) -> str:
    """Return index.html rendered from `template`, with the first paint's resources inlined."""
    fields = {
        "description": escape_text(description),
        "icon": icon,
        "preview": preview,
        "style": get_bundled_path("static/page.css").read_text("utf-8"),
        "shell": shell_source.decode(),
        "shell_url": shell_url,
        "shell_integrity": compute_integrity(shell_source),
    }
    site_digest = compute_digest(template, json.dumps(manifest), *fields.values())
    manifest_text = json.dumps({**manifest, "siteDigest": site_digest}, separators=(",", ":"))
    fields["manifest"] = manifest_text.replace("<", "\\u003c")
    return re.sub(r"\{\{site\.(\w+)\}\}", lambda match: fields[match[1]], template)
