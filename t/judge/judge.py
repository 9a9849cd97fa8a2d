"""Judge matchers on generated refactorings, planned by a real Terraform or OpenTofu.

usage: judge.py DIRECTORY FIRST-SEED COUNT MATCHER...

States and plans are kept in DIRECTORY, which TERRAFORM makes. Each MATCHER is a command
that reads a plan, or else "tfstate-migrate --match". None may call a wrong pair sure.
"""

import json
import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from refactoring import random_groups, write_side

TERRAFORM = os.environ.get("TERRAFORM", "terraform")


def terraform(place, *arguments):
    done = subprocess.run([TERRAFORM, *arguments], cwd=place, capture_output=True, text=True,
                          check=False)
    if done.returncode:
        sys.exit(f"{TERRAFORM} {arguments[0]} failed:\n{done.stderr}")
    return done.stdout


def lay_out(place, side):
    for name, text in side.files.items():
        Path(place, name).parent.mkdir(exist_ok=True)
        Path(place, name).write_text(text)
    if len(side.files) > 1:
        terraform(place, "get")


def make_plan(before, after, plan):
    with tempfile.TemporaryDirectory() as place:
        lay_out(place, before)
        terraform(place, "apply", "-auto-approve")
        shutil.copy(Path(place, "terraform.tfstate"), plan.with_suffix(".tfstate"))
        lay_out(place, after)
        terraform(place, "plan", "-out=plan")
        plan.write_text(terraform(place, "show", "-json", "plan"))


def migrated(matcher, plan, after):
    """The records of a rehearsal, whether or not it would be pushed."""
    with tempfile.TemporaryDirectory() as place:
        shutil.copy(plan.with_suffix(".tfstate"), Path(place, "terraform.tfstate"))
        lay_out(place, after)
        done = subprocess.run([*shlex.split(matcher), "--records", "records"], cwd=place,
                              capture_output=True, text=True, check=False)
        if not Path(place, "records").exists():
            sys.exit(f"{matcher} failed on {plan}:\n{done.stderr}")
        return Path(place, "records").read_text()


def pairs_found(matcher, plan, after):
    """By (from, to): whether it is assumed. Parking is no pair."""
    declared = set(after.addresses.values())
    output = migrated(matcher, plan, after) if "--match" in matcher else subprocess.run(
        [*shlex.split(matcher), plan], capture_output=True, text=True, check=True).stdout
    return {(record["from"], record["to"]): record.get("assumed", False)
            for record in map(json.loads, output.splitlines())
            if record["action"] == "move" and record["to"] in declared}


def judge(seed):
    old_groups, new_groups = random_groups(random.Random(seed))
    before, after = write_side(old_groups), write_side(new_groups)
    plan = directory / f"{seed}.json"
    if not plan.exists():
        make_plan(before, after, plan)
    truth = {(address, after.addresses[name]) for name, address in before.addresses.items()
             if after.addresses.get(name, address) != address}
    results = [pairs_found(matcher, plan, after) for matcher in matchers]
    tallies = [Counter(true=len(truth), found=len(truth & found.keys()),
                       assumed=sum(found[pair] for pair in truth & found.keys()),
                       wrong=len(found.keys() - truth))
               for found in results]
    faults = [f"seed {seed}: {pair[0]} -> {pair[1]} is wrong, and not assumed"
              for found in results for pair in found.keys() - truth if not found[pair]]
    return tallies, faults


if len(sys.argv) < 5:
    sys.exit(__doc__)
directory, matchers = Path(sys.argv[1]), sys.argv[4:]
directory.mkdir(parents=True, exist_ok=True)
os.environ.update(CHECKPOINT_DISABLE="1", TF_CLI_CONFIG_FILE=os.devnull)
with ThreadPoolExecutor(os.cpu_count()) as pool:
    verdicts = list(pool.map(judge, range(int(sys.argv[2]), int(sys.argv[2]) + int(sys.argv[3]))))
for number, matcher in enumerate(matchers):
    totals = Counter()
    for tallies, _ in verdicts:
        totals.update(tallies[number])
    print(f"{matcher}: " + ", ".join(f"{n} {name}" for name, n in totals.items()))
all_faults = [fault for _, faults in verdicts for fault in faults]
print(*all_faults, sep="\n", end="\n" * bool(all_faults))
sys.exit(bool(all_faults))
