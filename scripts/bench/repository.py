"""Makes the repositories that --base and --blame are timed in."""

import subprocess
from pathlib import Path


def git(root: Path, *arguments: str, stdin: bytes = b"") -> str:
    command = ["git", "-c", "user.name=Bench", "-c", "user.email=bench@example.org", *arguments]
    run = subprocess.run(command, cwd=root, input=stdin, capture_output=True, check=True)
    return run.stdout.decode().strip()


def commit_all(root: Path, *init_options: str) -> None:
    """Starts a repository with every file in it, packed as in a clone."""
    git(root, "init", "-q", "-b", "main", *init_options)
    git(root, "-c", "core.looseCompression=0", "add", "-A", "--force")
    git(root, "-c", "gc.auto=0", "commit", "-qm", "Start")
    git(root, "repack", "-adq", "--window=0")
