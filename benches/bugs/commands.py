"""Running the projects' own tools."""

import os
import signal
import subprocess
from pathlib import Path


def run(
    words: list[str | Path], folder: Path, environment: dict[str, str] | None = None, seconds: float = 1800
) -> subprocess.CompletedProcess[str]:
    """Runs a command with both outputs as one. After `seconds`, it and its children are killed."""
    with subprocess.Popen(
        words,
        cwd=folder,
        env=os.environ | (environment or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        process_group=0,
    ) as process:
        try:
            output = process.communicate(timeout=seconds)[0]
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            output = process.communicate()[0]
        except KeyboardInterrupt:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    return subprocess.CompletedProcess(words, process.returncode, output)


def limited(words: list[str | Path], cpu_seconds: int) -> list[str | Path]:
    """A command that a faulty loop cannot run away with. CPU time, so that a busy machine changes nothing."""
    return ["prlimit", f"--cpu={cpu_seconds}", f"--data={4 << 30}", f"--fsize={1 << 30}", "--core=0", *words]
