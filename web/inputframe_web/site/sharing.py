"""Generates the page's settings for links and reports, and its Open Graph preview tags."""

import ipaddress
import os
import re
from urllib.parse import urljoin, urlsplit

from inputframe._internal_api import (
    MAGIC,
    MAX_FILE_BYTES,
    MAX_REPORT_BYTES,
    MAX_SHORT_LINK_LENGTH,
    REPORT_FORMAT,
    REPORT_SUFFIX,
    REPORT_VERSION,
    SUFFIX,
    format_value,
)
from inputframe_web.cache import compute_digest
from inputframe_web.errors import BuildError
from inputframe_web.site.page import escape_text
from inputframe_web.source.game import GameSource

_URL_VARIABLE = "INPUTFRAME_URL"


def get_public_url(game: GameSource) -> str:
    """Return the public URL of `game`, or "" if unset. Raises `BuildError` for an invalid URL."""
    url = game.info.url or os.environ.get(_URL_VARIABLE, "")
    try:
        parts = urlsplit(url)
        is_http_url = parts.scheme in ("http", "https") and parts.netloc
    except ValueError:
        is_http_url = False
    if url and not is_http_url:
        setting_name = "The url in pyproject.toml" if game.info.url else _URL_VARIABLE
        raise BuildError(
            f"{setting_name} must be an HTTP(S) URL such as https://example.org/game/, not {url!r}."
        )
    return url.partition("#")[0]


def get_share_settings(module_url: str) -> dict[str, object]:
    """Return the settings for `page/share`: `module_url` and the file formats' constants."""
    return {
        "module": f"./{module_url}",
        "magic": MAGIC.decode(),
        "suffix": SUFFIX,
        "maxFileBytes": MAX_FILE_BYTES,
        "maxShortLinkLength": MAX_SHORT_LINK_LENGTH,
        "reportFormat": REPORT_FORMAT,
        "reportVersion": REPORT_VERSION,
        "reportSuffix": REPORT_SUFFIX,
        "maxReportBytes": MAX_REPORT_BYTES,
    }


def get_report_settings(game: GameSource) -> dict[str, str]:
    """Return the manifest's `report`. Raises `BuildError` for an invalid `report_url`."""
    url = game.info.report_url
    if cause := _find_report_url_error(url):
        raise BuildError(
            f"{game.directory / 'pyproject.toml'}: tool.inputframe.report_url "
            f"{format_value(url)} {cause}. Use a URL such as https://example.org/reports, an http "
            "URL on a loopback or private address, or a relative URL such as /reports."
        )
    return {"url": url, "contact": game.info.contact}


def _find_report_url_error(url: str) -> str:
    # A browser and `urlsplit` can find different hosts in a URL with these characters.
    if re.search(r"[\x00-\x20\x7f\\]", url):
        return "contains a space, a control character or a backslash"
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname, parts.port
    except ValueError:
        return "has an invalid host or port"
    if not parts.scheme:
        # As a relative URL, example.org/reports would be a path on the game's own host.
        has_host = re.match(r"//|[\w-]+(\.[\w-]+)+/", url)
        return "has a host but no scheme" if has_host else ""
    if parts.scheme not in ("http", "https") or not host:
        return "is not an HTTP(S) URL"
    if parts.username is not None:
        return "contains credentials, which would be published"
    if parts.scheme == "http" and not _is_private_host(host):
        return "would send reports unencrypted to a public address"
    return ""


def _is_private_host(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def render_link_preview(game: GameSource, icon_url: str) -> tuple[str, dict[str, bytes]]:
    """Return the Open Graph meta tags for `game`, and the preview image keyed by URL.

    If `game` has no preview image, the tags use `icon_url`.
    """
    data = game.preview_image and game.preview_image.read_bytes()
    files = {f"preview-{compute_digest(data)}.png": data} if data else {}
    url = get_public_url(game)
    if not url or urlsplit(url).path.endswith((".html", "/")):
        base_url = url
    else:
        base_url = f"{url.partition('?')[0]}/"
    # og:url is omitted: some chat apps would link to it and drop the URL fragment.
    tags = {
        "og:type": "website",
        "og:title": game.info.title,
        "og:description": game.info.description,
        "og:image": urljoin(base_url, next(iter(files), icon_url)),
    }
    lines = [f'<meta property="{tag}" content="{escape_text(text)}">' for tag, text in tags.items()]
    card = "summary_large_image" if files else "summary"
    return "\n".join([*lines, f'<meta name="twitter:card" content="{card}">']), files
