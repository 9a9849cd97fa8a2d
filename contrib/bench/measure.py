"""Time shell commands side by side."""

import statistics
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path

# A command that takes longer than this is run only once.
SLOW_SECONDS = 5.0


@dataclass
class Run:
    """A command, and what it cost. `feed` is a file to pipe into it."""

    label: str
    command: str
    feed: Path | None = None
    before: str = ""
    times: list[float] = field(default_factory=list)
    peak_bytes: int = 0

    @property
    def seconds(self) -> float:
        return statistics.median(self.times)

    def execute(self, wrapper: str = "") -> float:
        pipe = f"cat '{self.feed}' | " if self.feed else ""
        if self.before:
            subprocess.run(self.before, shell=True, check=True)
        start = time.perf_counter()
        subprocess.run(pipe + wrapper + self.command, shell=True, check=True,
                       stdout=subprocess.DEVNULL)
        return time.perf_counter() - start


def measure(runs: list[Run], rounds: int, scratch: Path) -> None:
    """Take turns, so that a change in the machine's speed falls on all alike."""
    report = scratch / "peak"
    for run in runs:
        # A child of Python would count Python's own memory in its peak.
        seconds = run.execute(f"env time -f %M -o '{report}' ")
        run.peak_bytes = int(report.read_text()) * 1024
        if seconds > SLOW_SECONDS:
            run.times.append(seconds)
    quick = [run for run in runs if not run.times]
    for _ in range(rounds):
        for run in quick:
            run.times.append(run.execute())


def print_table(title: str, runs: list[Run], input_bytes: int) -> None:
    """The first run is the yardstick."""
    print(f"\n{title}")
    print(f"  {'':34}{'seconds':>9}{'x the first':>15}{'peak MB':>9}{'x input':>9}")
    for run in runs:
        share = f"{run.peak_bytes / input_bytes:9.2f}" if input_bytes > 500_000 else ""
        print(f"  {run.label:34}{run.seconds:9.3f}{run.seconds / runs[0].seconds:15.2f}"
              f"{run.peak_bytes / 1e6:9.0f}{share}", flush=True)
