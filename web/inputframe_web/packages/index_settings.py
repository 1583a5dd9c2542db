"""Translates pip's index configuration, which uv does not read, into uv's settings."""

import ast
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from urllib.request import url2pathname

from inputframe_web.tools import run_tool

#: The sections of `pip config list`, in increasing order of precedence.
_PIP_SECTIONS = ("global", "install", "download", ":env:")
_LIST_OPTIONS = ("extra-index-url", "find-links", "trusted-host")
_TRUE_VALUES = ("1", "on", "t", "true", "y", "yes")
#: By pip option: the variable that uv reads, then the other variables that take precedence.
_VARIABLES_BY_OPTION = {
    "index-url": ("UV_DEFAULT_INDEX", "UV_INDEX_URL"),
    "extra-index-url": ("UV_EXTRA_INDEX_URL",),
    "trusted-host": ("UV_INSECURE_HOST",),
    "client-cert": ("SSL_CLIENT_CERT",),
    "proxy": ("ALL_PROXY", "all_proxy"),
}
_CA_STORE_VARIABLES = ("UV_TLS_CA_STORE", "UV_SYSTEM_CERTS", "UV_NATIVE_TLS")


@dataclass(frozen=True)
class IndexSettings:
    """The arguments and the complete environment for a uv command."""

    arguments: list[str]
    #: Index URLs may contain credentials, so they are passed here instead of as arguments.
    environment: dict[str, str]


def read_index_settings(file_options: Iterable[tuple[str, str]]) -> IndexSettings:
    """Return the settings for pip's configuration and a requirements file's `file_options`.

    uv's own environment variables take precedence.
    """
    options = _read_pip_options()
    for name, value in file_options:
        options[name] = f"{options.get(name, '')} {value}" if name in _LIST_OPTIONS else value
    environment = dict(os.environ)
    for name, variables in _VARIABLES_BY_OPTION.items():
        if options.get(name) and environment.keys().isdisjoint(variables):
            environment[variables[0]] = " ".join(options[name].split())
    if options.get("extra-index-url"):
        # pip selects the best version among all indexes.
        environment.setdefault("UV_INDEX_STRATEGY", "unsafe-best-match")
    if environment.keys().isdisjoint(_CA_STORE_VARIABLES):
        environment["UV_TLS_CA_STORE"] = "system,bundled"  # pip trusts both stores.
    links = filter(None, map(_resolve_link, options.get("find-links", "").split()))
    if all_links := ",".join(filter(None, (environment.get("UV_FIND_LINKS"), *links))):
        environment["UV_FIND_LINKS"] = all_links
    arguments = []
    if options.get("no-index", "").lower() in _TRUE_VALUES:
        arguments.append("--no-index")
    if options.get("keyring-provider") == "subprocess":
        environment.setdefault("UV_KEYRING_PROVIDER", "subprocess")
    bundle_variables = map(environment.get, ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"))
    if certificate := next(filter(None, (options.get("cert"), *bundle_variables)), None):
        path = Path(certificate).expanduser().absolute()
        environment["SSL_CERT_DIR" if path.is_dir() else "SSL_CERT_FILE"] = str(path)
    return IndexSettings(arguments, environment)


def _read_pip_options() -> dict[str, str]:
    command = [sys.executable, "-m", "pip", "config", "list"]
    output = run_tool(command, "pip could not read its configuration:")
    settings = [line.partition("=") for line in output.splitlines()]
    return {
        key.removeprefix(f"{section}."): ast.literal_eval(value)
        for section in _PIP_SECTIONS
        for key, _, value in settings
        if key.startswith(f"{section}.")
    }


def _resolve_link(link: str) -> str | None:
    """Return the URL of `link`, or None for a missing path, which pip ignores and uv rejects."""
    if "://" in link and not link.startswith("file://"):
        return link
    is_url = link.startswith("file://")
    path = Path(url2pathname(link.removeprefix("file://")) if is_url else link).expanduser()
    return path.absolute().as_uri() if path.exists() else None
