"""Serve state files to Terraform's http backend, on a loopback port.

usage: state_server.py STATE-FILE PORT-FILE

The address / is that file, and /NAME is STATE-FILE.NAME.
"""

import signal
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path


class Handler(BaseHTTPRequestHandler):
    @property
    def state(self):
        return Path(sys.argv[1] + self.path.rstrip("/").replace("/", "."))

    def reply(self, status, body=b""):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        if self.state.exists():
            self.reply(200, self.state.read_bytes())
        else:
            self.reply(404)

    def do_POST(self):
        self.state.write_bytes(self.rfile.read(int(self.headers["Content-Length"])))
        self.reply(200)

    def log_message(self, *_):
        pass


signal.alarm(3600)  # so that it cannot outlive a test that was killed
server = HTTPServer(("127.0.0.1", 0), Handler)
Path(sys.argv[2]).write_text(f"{server.server_port}\n")
server.serve_forever()
