"""Feed a file to a command a few bytes at a time, through pipes that do not block.

usage: trickle.py FILE COMMAND...
"""

import os
import subprocess
import sys
from pathlib import Path

data = Path(sys.argv[1]).read_bytes()
their_input, our_output = os.pipe()
our_input, their_output = os.pipe()
os.set_blocking(their_input, False)
os.set_blocking(their_output, False)
command = subprocess.Popen(sys.argv[2:], stdin=their_input, stdout=their_output)
os.close(their_input)
os.close(their_output)
for start in range(0, len(data), 7):
    os.write(our_output, data[start:start + 7])
os.close(our_output)
while piece := os.read(our_input, 101):
    sys.stdout.buffer.write(piece)
sys.exit(command.wait())
