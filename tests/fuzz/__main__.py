"""Fuzz one parser with atheris: `python -m tests.fuzz NAME [libFuzzer's options]`."""

import logging
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["inputframe"]):
    from tests.fuzz.targets import TARGETS, get_seeds

if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
    sys.exit(f"Expected a target name, one of: {', '.join(TARGETS)}.")
name, options = sys.argv[1], sys.argv[2:]
corpus_directory = Path("build", "fuzz", name)
corpus_directory.mkdir(parents=True, exist_ok=True)
for index, seed in enumerate(get_seeds(name)):
    (corpus_directory / f"seed{index}").write_bytes(seed)
logging.disable()
limit_options = [
    "-rss_limit_mb=1024",
    "-timeout=10",
    "-max_len=4096",
    f"-artifact_prefix={corpus_directory}-",
]
atheris.Setup([sys.argv[0], str(corpus_directory), *limit_options, *options], TARGETS[name][0])
atheris.Fuzz()
