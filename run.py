"""Installs Token Explorer into .venv beside this file, then runs it. Needs only Python.

python3 run.py [ARGUMENT...]         the app, with the arguments of token-explorer
python3 run.py test [ARGUMENT...]    the tests, with the arguments of pytest
"""

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# In their own order, the longest test comes first. Tests of the window spend a quarter of
# their time waiting, so there is one more process than there are cores.
ON_ALL_CORES = [
    f"--numprocesses={min((os.cpu_count() or 1) + 1, 5)}",
    "--dist=loadfile",
    "--no-loadscope-reorder",
]
# What pip says, and what that means. The first that is found counts.
CAUSES = {
    r"No space left|not enough space": "the disk is full; make room and try again",
    r"Permission denied|Access is denied|Read-only file": (
        "a file cannot be written; close the app, or move this folder to one of your own"
    ),
    # Without the index, pip finds no versions at all.
    r"(?s)Retrying .*\(from versions: none\)|Max retries exceeded|Read timed out|incomplete-down": (
        "the packages cannot be downloaded; check the network connection and any proxy"
    ),
    r"No matching distribution|requires a different Python|ResolutionImpossible": (
        "a package has no release that fits this system and this version of Python; "
        f"delete {ENVIRONMENT} and try another version"
    ),
}


def succeeds(*command: object, quiet: bool = False) -> bool:
    # Standard output is kept for the app's own results.
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call([str(part) for part in command], stdout=output, stderr=output) == 0
    except OSError:
        return False


def find_pip() -> "list[object]":
    """The command that installs into the environment, which is created if need be."""
    if succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        return [PYTHON, "-m", "pip"]
    if succeeds(sys.executable, "-m", "venv", ENVIRONMENT, quiet=True):
        return [PYTHON, "-m", "pip"]
    # Debian's Python cannot put pip in an environment, but its own pip can fill one from outside.
    outside: list[object] = [sys.executable, "-m", "pip", "--python", PYTHON]
    created = succeeds(sys.executable, "-m", "venv", "--without-pip", ENVIRONMENT)
    if created and succeeds(*outside, "--version", quiet=True):
        return outside
    sys.exit(
        f"Cannot set up {ENVIRONMENT}; check that the folder is writable and, "
        "on Debian or Ubuntu, run: sudo apt install python3-venv"
    )


def pip_install(*arguments: object) -> None:
    command = [*find_pip(), "install", "-q", "--disable-pip-version-check", *arguments]
    said = ""
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    ) as pip:
        for line in pip.stdout or ():
            sys.stderr.write(line)
            said += line
    if pip.returncode:
        causes = (cause for sign, cause in CAUSES.items() if re.search(sign, said))
        sys.exit(f"The installation failed: {next(causes, 'see the message from pip above')}.")


def install(extra: str) -> None:
    """Install once, and again when the requirements change or the folder moves."""
    stamp = ENVIRONMENT / f"installed-{extra or 'app'}"
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {ENVIRONMENT}. This takes a minute, once.", file=sys.stderr)
    pip_install("-e", f"{ROOT}[{extra}]" if extra else ROOT)
    if extra == "test":
        # Exports are tested in two releases of tokenizers, and an environment holds only one.
        apart = ["--no-deps", "--upgrade", "--target", ENVIRONMENT / "second-oracle"]
        pip_install(*apart, "tokenizers>=1.0,<1.1")
    stamp.write_text(wanted)
    (ENVIRONMENT / "installed-app").write_text(wanted)


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before pip can check)
        sys.exit("Token Explorer needs Python 3.11 or later; get it from python.org.")
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *(arguments[1:] or ON_ALL_CORES)]
    else:
        install("")
        command = [str(PYTHON), "-P", "-m", "explorer", *arguments]
    if os.name == "nt":  # There, exec returns to the shell while the program still runs.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
