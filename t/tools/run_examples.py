"""Run the examples of a manual page or of a Markdown file, and check what they print.

An example is a literal or console block whose commands start with "$ ". Each
runs in a fresh copy of contrib/examples, and every command must succeed unless
the block shows its status with `echo $?`. A command that ends in <<EOF
takes the lines up to EOF as its input. Prints how many were run.
"""

import difflib
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CONTRIB = Path(__file__).resolve().parents[2] / "contrib"
INSTALLED = "/usr/local/share/tfrekey"
ESCAPES = {r"\e": "\\", r"\&": "", r"\(aq": "'"}


def blocks(path):
    text = path.read_text()
    if path.suffix == ".md":
        return re.findall(r"^```console\n(.*?)^```", text, re.S | re.M)
    found = re.findall(r"^\.Bd -literal[^\n]*\n(\$ .*?)^\.Ed", text, re.S | re.M)
    return [re.sub(r"\\e|\\&|\\\(aq", lambda m: ESCAPES[m[0]], block) for block in found]


def split(block):
    script, shown, continued, in_heredoc = [], [], False, False
    for line in block.splitlines():
        if in_heredoc:
            script.append(line)
            in_heredoc = line != "EOF"
        elif continued or line.startswith("$ "):
            script.append(line if continued else line[2:])
            continued = line.endswith(("\\", "|", "&&"))
            in_heredoc = line.endswith("<<EOF")
        else:
            shown.append(line)
    return "\n".join(script).replace(INSTALLED, str(CONTRIB)), shown


def passes(block):
    script, shown = split(block)
    with tempfile.TemporaryDirectory() as scratch:
        place = shutil.copytree(CONTRIB / "examples", Path(scratch, "examples"))
        result = subprocess.run(
            ["bash", "-o", "pipefail", "-c" if "echo $?" in script else "-ec", script],
            cwd=place, text=True, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    printed = re.sub(r"\d{8}T\d{6}Z", "TIME", result.stdout).splitlines()
    if result.returncode or printed != shown:
        print(f"status {result.returncode} from:\n{script}")
        print("\n".join(difflib.unified_diff(shown, printed, lineterm="")))
        return False
    return True


results = [passes(block) for block in blocks(Path(sys.argv[1]))]
print(f"{len(results)} examples")
sys.exit(0 if results and all(results) else 1)
