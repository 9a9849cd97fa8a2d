"""Type a line and a tab into an interactive shell, and print the words that result.

usage: complete.py SETUP LINE SHELL [ARGUMENT]...

SETUP is a command that loads the completions.
"""

import os
import pty
import re
import signal
import sys

setup, line, *shell = sys.argv[1:]
pid, terminal = pty.fork()
if pid == 0:
    os.execvpe(shell[0], shell, dict(os.environ, TERM="dumb", HISTFILE="", INPUTRC=os.devnull))


def answer(keys, pattern):
    os.write(terminal, keys.encode())
    shown = ""
    while not (found := re.search(pattern, shown)):
        shown += os.read(terminal, 4096).decode()
    return found[1]


signal.alarm(30)
program = line.split()[0]
answer(f'{setup}; {program}() {{ echo "<""<$*>>"; }}; echo rea""dy\n', "(ready)")
print(answer(line + "\t\n", "<<(.*)>>"))
os.kill(pid, signal.SIGKILL)
