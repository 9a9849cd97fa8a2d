"""Run a command on a pseudo-terminal, and type a reply to each of its questions.

usage: answer.py REPLY,REPLY... COMMAND...

It prints all that the terminal shows, and exits as the command does. The reply ^C interrupts,
and so does a question for which there is no reply left.
"""

import os
import pty
import signal
import sys

replies = [reply for reply in sys.argv[1].split(",") if reply]
child, terminal = pty.fork()
if not child:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.execvp(sys.argv[2], sys.argv[2:])
shown = b""
while True:
    try:
        more = os.read(terminal, 4096)
    except OSError:
        break
    if not more:
        break
    shown += more
    if shown.endswith(b"[y/n] "):
        reply = replies.pop(0) if replies else "^C"
        os.write(terminal, {"^C": b"\x03", "^D": b"\x04"}.get(reply, reply.encode() + b"\n"))
sys.stdout.write(shown.decode().replace("\r\n", "\n"))
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
