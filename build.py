#!/usr/bin/env python3
"""Build, play, test or measure this checkout. The first run sets up .venv.

python3 build.py          write Driftlands' site to dist/web
python3 build.py play     serve Driftlands, and print its URL
python3 build.py test     run the checks and tests, or pass any arguments to pytest alone
python3 build.py test --all  add the slow tests and Firefox, as CI does
python3 build.py docs     write the manual's site to dist/manual, or to the given directory
python3 build.py bench    run the named benchmarks, or all of them by default
python3 build.py package  write a release wheel, with pygame-ce for browsers, to dist
python3 build.py translations  update the library's .po files from the source
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / "python"


def run_command(*command: object, cwd: Path = ROOT) -> None:
    """Run `command` in `cwd`. If `command` fails, exit with the same status."""
    with subprocess.Popen([str(part) for part in command], cwd=cwd) as process:
        try:
            status = process.wait()
        except KeyboardInterrupt:  # The child process also received SIGINT and is exiting.
            sys.exit(process.wait())
    if status:
        sys.exit(status)


def run_command_once(
    description: str, input_file: str, marker_directory: Path, *command: object
) -> None:
    """Print `description` and run `command`, unless it succeeded since `input_file` last changed.

    Success is recorded by a marker file in `marker_directory`.
    """
    key = hashlib.sha256((ROOT / input_file).read_bytes() + repr(command).encode()).hexdigest()
    marker_file = marker_directory / f".done-{key[:16]}"
    if not marker_file.exists():
        print(f"==> {description}", flush=True)
        run_command(*command)
        marker_file.touch()


def install_project(extra: str = "") -> None:
    """Create .venv and install this project in editable mode, with the extras suffix `extra`."""
    if not shutil.which("pip", path=BIN):
        print("==> Creating .venv", flush=True)
        run_command(sys.executable, "-m", "venv", VENV)
    pip = (PYTHON, "-m", "pip", "install", "--disable-pip-version-check")
    run_command_once("Installing Python packages", "pyproject.toml", VENV, *pip, "-e", f".{extra}")


def install_chromium() -> None:
    """Install Chromium for the tests and benchmarks, unless Chromium is already installed."""
    run_command(PYTHON, "-m", "inputframe_web.testing.chromium")


def select_tests(is_complete: bool) -> list[str]:
    """Print which tests will run, and return the matching pytest options.

    If `is_complete`, they include the slow tests, and Firefox where it can be installed.
    """
    if not is_complete:
        print("==> Browser tests run in Chromium. --all adds Firefox and slow tests.", flush=True)
        return ["-m", "not slow"]
    firefox_check = subprocess.run([PYTHON, "-m", "inputframe_web.testing.firefox"], check=False)
    if firefox_check.returncode and os.environ.get("CI"):
        sys.exit("CI is set, so the browser tests must run in Firefox too.")
    names = ["Chromium"] if firefox_check.returncode else ["Chromium", "Firefox"]
    print("==> Browser tests run in", " and ".join(names), flush=True)
    return [f"--browser={name.lower()}" for name in names]


def run_checks() -> None:
    """Run the lint, format, type and import checks for Python and JavaScript."""
    npm = shutil.which("npm") or sys.exit("The checks need Node.js with npm: https://nodejs.org")
    run_command_once("Installing TypeScript", "package.json", ROOT / "node_modules", npm, "install")
    for tool, *arguments in (
        (BIN / "ruff", "check"),
        (BIN / "ruff", "format", "--check"),
        (BIN / "mypy",),
        (BIN / "lint-imports",),
        (npm, "run", "--silent", "check"),
    ):
        print("==>", Path(tool).stem, *arguments, flush=True)
        run_command(tool, *arguments)


def build_manual(output_directory: Path | str = ROOT / "dist" / "manual") -> None:
    """Write the manual's site to `output_directory`. A broken link fails the build."""
    run_command(
        *(PYTHON, "-m", "sphinx", "--quiet", "--fail-on-warning", "--fresh-env"),
        *("--conf-dir", ROOT / "docs" / "site", "--doctree-dir", VENV / "manual-doctrees"),
        *(ROOT, output_directory),
        cwd=Path.cwd(),
    )
    print("The manual is at", Path(output_directory, "index.html").resolve().as_uri())


def main(command: str = "build", *arguments: str) -> None:
    """Install the dependencies of `command`, then run `command`."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"inputframe needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    # Otherwise each of the tests' and benchmarks' many processes would compile the source again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if command in ("build", "play", "pygame-wheel"):
        install_project()
        default_output_options = ["--out", ROOT / "dist" / "web"] if command == "build" else []
        # Without a DIR argument, these commands use Driftlands even in another game's directory.
        os.environ["INPUTFRAME_GAME"] = str(ROOT / "game")
        run_command(
            BIN / "inputframe", command, *default_output_options, *arguments, cwd=Path.cwd()
        )
    elif command == "test":
        install_project("[dev]")
        install_chromium()
        # Reports any font that cannot be installed. Only the tests that compare text then fail.
        subprocess.run([PYTHON, "-m", "inputframe_web.testing.system_packages"], check=False)
        if arguments in ((), ("--all",)):
            run_checks()
            # Where the wheel cannot be built, the tests that need it are skipped outside CI.
            subprocess.run([BIN / "inputframe", "pygame-wheel", "--source"], check=False)
            is_complete = bool(arguments or os.environ.get("CI"))
            # The extra worker uses the time that the others spend waiting for a browser.
            worker_count = min((os.cpu_count() or 1) + 1, 4)
            arguments = (f"--numprocesses={worker_count}", *select_tests(is_complete))
        run_command(PYTHON, "-m", "pytest", *arguments)
    elif command == "docs":
        install_project("[docs]")
        build_manual(*arguments[:1])
    elif command == "package":
        install_project("[package]")
        run_command(PYTHON, "-m", "inputframe_web.packages.pygame_wheel.release", ROOT / "dist")
    elif command == "translations":
        install_project()
        run_command(PYTHON, "-m", "inputframe_web.translations.library_catalogs")
    elif command == "bench":
        install_project("[bench]")
        install_chromium()
        run_command(PYTHON, "-m", "benchmarks", *arguments)
    else:
        print(__doc__)
        if command not in ("-h", "--help"):
            sys.exit(f"Unknown command {command!r}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
