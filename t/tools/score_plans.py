"""Print a line for each plan: its name, the true moves that are found, assumed and missed,
and the wrong pairs that are assumed.

usage: score_plans.py DIRECTORY...

Each holds plan.json and moves.jsonl. Fails on a wrong pair that is called sure.
"""

import json
import subprocess
import sys
from pathlib import Path

wrong = []
for place in map(Path, sys.argv[1:]):
    changes = json.loads((place / "plan.json").read_text())["resource_changes"]
    declared = {change["address"] for change in changes
                if change["mode"] == "managed" and change["change"]["actions"] != ["delete"]}
    truth = {(move["from"], move["to"])
             for move in map(json.loads, (place / "moves.jsonl").read_text().splitlines())
             if move["to"] in declared}
    output = subprocess.run(["tfplan-match", place / "plan.json"], capture_output=True,
                            check=True).stdout
    found = {(record["from"], record["to"]): record.get("assumed", False)
             for record in map(json.loads, output.splitlines())
             if record["action"] == "move" and record["to"] in declared}
    wrong += [f"{place.name}: {pair}" for pair in found.keys() - truth if not found[pair]]
    right = truth & found.keys()
    print(place.name, len(right), sum(found[pair] for pair in right), len(truth - right),
          len(found) - len(right))
sys.exit("\n".join(["wrong pairs that are called sure:", *wrong]) if wrong else 0)
