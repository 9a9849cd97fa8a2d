"""usage: hcp_mock.py [--port PORT] [--settings FILE] > mock.tfrc &

A stand-in for the few HCP Terraform endpoints that state pull and push use.
It listens on 127.0.0.1 only, on a free port by default, keeps its states in
memory, and logs each request to standard error. Once it listens, it prints a
CLI configuration: add that to the file that TF_CLI_CONFIG_FILE names. Then use

    cloud {  # or backend "remote"
      hostname     = "localhost"
      organization = "acme"
      workspaces { name = "shop" }
    }

A workspace exists once it is asked for. It makes no runs, so apply while the
mode is local. FILE, if it exists, is read at each request, and overrides the
workspaces' attributes: {"execution-mode": "remote", "terraform-version": "1.9.8"}
"""

import argparse
import base64
import json
import os
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlparse

names, locked, states = set(), set(), {}


def workspace(name):
    names.add(name)
    attributes = {"name": name, "locked": name in locked, "permissions": {},
                  "execution-mode": "local", "terraform-version": "latest"}
    if os.path.exists(options.settings):
        with open(options.settings) as settings:
            attributes.update(json.load(settings))
    attributes["operations"] = attributes["execution-mode"] != "local"
    return {"id": "ws-" + name, "type": "workspaces", "attributes": attributes}


def version(name):
    return {"data": {"id": "sv-" + name, "type": "state-versions", "attributes": {
        "hosted-state-download-url": f"{base}/blob/{name}",
        "hosted-state-upload-url": f"{base}/blob/{name}",
        "hosted-json-state-upload-url": f"{base}/json"}}}


def page(items):
    return 200, {"data": items, "meta": {"pagination": {"current-page": 1, "total-pages": 1}}}


def error(code, title):
    return code, {"errors": [{"status": str(code), "title": title}]}


def push(name, new):
    """Only under the lock, with the same lineage and a higher serial. It knows no force."""
    old = json.loads(states.get(name, "{}"))
    is_stale = old and (new["serial"] <= old["serial"] or new["lineage"] != old["lineage"])
    if name not in locked or is_stale:
        return error(409, "conflict")
    if new.get("state"):
        states[name] = base64.b64decode(new["state"])
    return 201, version(name)


def answer(method, path, body):
    if path in ("/ping", "/json"):
        return 200, b""
    if path.endswith("/entitlement-set"):
        return 200, {"data": {"id": "org", "type": "entitlement-sets",
                              "attributes": {"operations": True}}}
    if found := re.fullmatch(r"/organizations/[\w-]+/workspaces(?:/([\w-]+))?", path):
        if found[1]:
            return 200, {"data": workspace(found[1])}
        return page([workspace(name) for name in sorted(names)])
    if found := re.fullmatch(r"/state-versions/sv-([\w-]+)", path):
        return 200, version(found[1])
    if found := re.fullmatch(r"/blob/([\w-]+)", path):
        if method == "PUT":
            states[found[1]] = body
        return 200, states.get(found[1], b"")
    if found := re.fullmatch(r"/workspaces/ws-([\w-]+)/(.+)", path):
        name, rest = found.groups()
        if rest == "actions/lock" and name in locked:
            return error(409, "locked")
        if rest in ("actions/lock", "actions/unlock"):
            (locked.add if rest == "actions/lock" else locked.discard)(name)
            return 200, {"data": workspace(name)}
        if rest == "current-state-version" and name in states:
            return 200, version(name)
        if rest == "state-versions" and method == "POST":
            return push(name, json.loads(body)["data"]["attributes"])
        if rest in ("vars", "all-vars"):
            return page([])
    return error(404, "not found")


class Handler(BaseHTTPRequestHandler):
    def serve(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        code, reply = answer(self.command, urlparse(self.path).path.replace("/api/v2", "", 1), body)
        raw = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(code)
        self.send_header("TFP-API-Version", "2.6")
        self.send_header("TFP-AppName", "HCP Terraform")
        self.send_header("Content-Length", str(len(raw)))
        self.end_headers()
        self.wfile.write(raw)

    do_GET = do_POST = do_PUT = do_PATCH = serve


parser = argparse.ArgumentParser(usage=__doc__.replace("usage: ", "", 1))
parser.add_argument("--port", type=int, default=0)
parser.add_argument("--settings", default="", metavar="FILE")
options = parser.parse_args()
server = ThreadingHTTPServer(("127.0.0.1", options.port), Handler)
base = f"http://127.0.0.1:{server.server_port}"
print(f"""host "localhost" {{
  services = {{ "tfe.v2" = "{base}/api/v2/", "tfe.v2.1" = "{base}/api/v2/" }}
}}
credentials "localhost" {{ token = "made-up" }}""", flush=True)
server.serve_forever()
