"""Run a command with a terminal as its three streams, and print what it shows."""

import os
import pty
import signal
import sys

pid, terminal = pty.fork()
if pid == 0:
    for number in signal.SIGINT, signal.SIGQUIT:  # a background job inherits them ignored
        signal.signal(number, signal.SIG_DFL)
    os.execvp(sys.argv[1], sys.argv[1:])
try:
    while shown := os.read(terminal, 4096):
        sys.stdout.buffer.write(shown)
except OSError:  # how Linux reports that the other end has closed
    pass
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
