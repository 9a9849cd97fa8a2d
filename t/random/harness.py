"""Runs seeded cases, and the programs that they test."""

import difflib
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

DEFAULT_SEED = 1


class Failure(Exception):
    pass


def expect(condition, complaint):
    if not condition:
        raise Failure(complaint)


def lines_of(value):
    if not isinstance(value, str):
        return [repr(item) for item in value]
    # A state on one line would make a difference of one unreadable line.
    return value.replace('},{"', '},\n{"').split("\n")


def expect_equal(what, expected, actual):
    if expected != actual:
        difference = difflib.unified_diff(lines_of(expected), lines_of(actual),
                                          "expected", "actual", lineterm="")
        raise Failure("\n".join([f"{what}:", *list(difference)[:60]]))


def write(name, text):
    Path(name).write_bytes(text.encode())


def read(name):
    return Path(name).read_bytes().decode()


def run(*command, stdin="", status=0):
    """Return the standard output and standard error of a command that exits with this status."""
    done = subprocess.run(command, input=stdin.encode(), capture_output=True, check=False)
    message = done.stderr.decode(errors="replace")
    expect(done.returncode == status,
           f"{command} exited {done.returncode}, not {status}\n{message}{stdin}")
    return done.stdout.decode(), message


def output_of(*command, stdin=""):
    return run(*command, stdin=stdin)[0]


def records_in(text):
    # Not splitlines(), which also splits at characters that JSON leaves raw.
    return [json.loads(line) for line in text.split("\n")[:-1]]


def run_cases(check_case, count_variable, default_count):
    """Case n has the seed TFREKEY_SEED + n and nothing else, so it can be rerun alone."""
    first_seed = int(os.environ.get("TFREKEY_SEED") or DEFAULT_SEED)
    count = int(os.environ.get(count_variable) or default_count)
    if count < 1:
        sys.exit(f"{count_variable} must be at least 1")
    start = os.getcwd()
    for seed in range(first_seed, first_seed + count):
        with tempfile.TemporaryDirectory() as directory:
            os.chdir(directory)
            try:
                check_case(random.Random(seed))
            except Exception as error:
                print(f"to reproduce: TFREKEY_SEED={seed} {count_variable}=1", flush=True)
                if isinstance(error, Failure):
                    sys.exit(str(error))
                raise
            finally:
                os.chdir(start)
    print(f"{count} cases passed, from seed {first_seed}")
