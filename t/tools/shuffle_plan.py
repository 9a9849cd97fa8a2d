"""Write shuffled-N: copies of a plan with its changes and members in random order.

usage: shuffle_plan.py SEED COPIES PLAN
"""

import json
import random
import sys
from pathlib import Path

dice = random.Random(sys.argv[1])


def shuffled_object(members):
    dice.shuffle(members)
    return dict(members)


for number in range(int(sys.argv[2])):
    plan = json.loads(Path(sys.argv[3]).read_bytes(), object_pairs_hook=shuffled_object)
    dice.shuffle(plan["resource_changes"])
    Path(f"shuffled-{number}").write_text(json.dumps(plan))
