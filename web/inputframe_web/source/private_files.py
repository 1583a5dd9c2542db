"""Recognizes credentials, replays, playtest reports and backup files, by name and by content."""

import codecs
import re
from fnmatch import translate
from functools import lru_cache
from pathlib import Path

from inputframe._internal_api import MAGIC, SUFFIX, encode_base64url
from inputframe_web.source.limits import MAX_FILES

_CREDENTIALS, _REPLAY, _BACKUP = "credentials", "replay", "backup or system file"
_REPORT = "playtest reports"
_SIGNATURE_BYTES = 512
_MAX_SCANNED_BYTES = 2 << 20

_NAME_GLOBS = {
    _CREDENTIALS: """id_rsa id_dsa id_ecdsa id_ecdsa_sk id_ed25519 id_ed25519_sk id_*.pub
        *.env *.env.local *.pem *.ppk *.p8 *.p12 *.pfx *.jks *.keystore *.kdbx *.ovpn *.tfstate
        *.tfvars credentials credentials.json client_secret*.json keystore.properties
        butler_creds _netrc""",
    _REPLAY: f"*{SUFFIX}",
    _REPORT: "*.report.json",
    _BACKUP: """*~ #*# *.swp *.swo *.orig *.rej *.old *.backup *.py.save *.blend[2-9]
        thumbs.db desktop.ini""",
}
_NAME_PATTERNS = {
    reason: re.compile("|".join(map(translate, globs.split())), re.IGNORECASE)
    for reason, globs in _NAME_GLOBS.items()
}
#: Matched at the start of every file.
_SIGNATURES = (
    (_REPLAY, re.compile(re.escape(MAGIC) + rb"[\x01-\x08]")),
    # A DER private key or PKCS #12 file, and Java's and KeePass's key stores.
    (_CREDENTIALS, re.compile(rb"(?s)\x30(\x82..|\x81.|.)\x02\x01[\x00\x01\x03][\x02\x04\x30]")),
    (_CREDENTIALS, re.compile(rb"\xfe\xed\xfe\xed\0\0\0|\xce{4}\0\0\0|\x03\xd9\xa2\x9a")),
)
#: Searched for in text files. Each starts with a literal, which makes the search fast.
_TEXT_PATTERNS = (
    # A report or a summary under any name.
    (_REPORT, re.compile(rb'"format"\s*:\s*"inputframe-report(-summary)?"')),
    (_REPORT, re.compile(b"<!-- inputframe-report-summary -->")),
    (_REPLAY, re.compile(b"replay=" + encode_base64url(MAGIC).encode())),
    *(
        (_CREDENTIALS, re.compile(expression))
        for expression in (
            rb"PRIVATE KEY( BLOCK)?-----(\s|\\[rn])+([\w+/-]{20}|Proc-Type|Version|Comment)",
            rb"PuTTY-User-Key-File-\d",
            rb"AGE-SECRET-KEY-1\w{50}",
            rb'"type"\s*:\s*"service_account"',
            rb'"(client_secret|refresh_token)"\s*:\s*"[\w./~-]{20}',
            rb"aws_secret_access_key\s*=\s*[\w+/]{40}",
            rb"(?m)_(KEY|TOKEN|SECRET|PASSWORD)=(?=[\w+/-]*\d)[\w+/=-]{24,}\r?$",
            # The access tokens of GitHub, GitLab, PyPI, Slack, Stripe, Anthropic and OpenAI.
            rb"gh(?<![\w+/-]gh)[opsu]_[A-Za-z0-9]{36}\b",
            rb"github_pat_\w{60}",
            rb"glpat-[\w-]{20}",
            rb"pypi-AgE[\w-]{50}",
            rb"xox[bp]-\d{8}",
            rb"sk_live_\w{24}",
            rb"sk-(ant|proj)-[\w-]{40}",
        )
    ),
)


def classify_private_file(path: Path) -> str | None:
    """Return the private file category of the regular file `path`, or None if not private."""
    for reason, pattern in _NAME_PATTERNS.items():
        if pattern.match(path.name):
            return reason
    status = path.stat()
    return _classify_content(path, (status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(MAX_FILES)
def _classify_content(path: Path, version: tuple[int, ...]) -> str | None:
    """Return the kind of private file that the content of `path` indicates, or None.

    `version` is part of the cache key, so that a rebuild reads only the files that changed.
    """
    with path.open("rb") as file:
        content = file.read(_SIGNATURE_BYTES)
        for reason, signature in _SIGNATURES:
            if signature.match(content):
                return reason
        # Windows PowerShell redirects output to UTF-16, which is ASCII interleaved with NULs.
        if b"\0" in content and not content.startswith((codecs.BOM_LE, codecs.BOM_BE)):
            return None
        content = (content + file.read(_MAX_SCANNED_BYTES)).replace(b"\0", b"")
    return next((reason for reason, pattern in _TEXT_PATTERNS if pattern.search(content)), None)
