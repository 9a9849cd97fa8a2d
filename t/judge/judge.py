"""Judge matchers on generated refactorings, planned by a real Terraform or OpenTofu.

usage: judge.py DIRECTORY FIRST-SEED COUNT MATCHER...

States and plans are kept in DIRECTORY, which TERRAFORM makes. Each MATCHER is a command
that reads a plan, or else "tfstate-migrate --match". The first must make no wrong pair,
unless it is assumed and the plan holds nothing against it; and it must find each true
move that another finds, unless the plan holds something against that.

A move is "with identity" if its object, or one that is linked to it, has a name or text
of its own or is in an output. It is "with a setting" if only a number sets one of them
apart. Others have just an address.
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

from evidence import conflict_over, evidence_for, has_a_leader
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
    block_of = {address: (old_groups, new_groups, block)
                for (block, _), address in before.addresses.items()}
    evidence = {address: evidence_for(*block, "--match" in matchers[0])
                for address, block in block_of.items()}
    identified = {pair for pair in truth if evidence[pair[0]] == "identity"}
    sized = {pair for pair in truth if evidence[pair[0]] == "setting"}
    results = [pairs_found(matcher, plan, after) for matcher in matchers]
    tallies = [Counter(true=len(truth), found=len(truth & found.keys()),
                       assumed=sum(found[pair] for pair in truth & found.keys()),
                       with_identity=len(identified),
                       with_identity_and_found=len(identified & found.keys()),
                       with_a_setting=len(sized),
                       with_a_setting_and_found=len(sized & found.keys()),
                       wrong=len(found.keys() - truth),
                       wrong_and_sure=sum(not found[pair] for pair in found.keys() - truth),
                       beyond_the_first=len(truth & found.keys() - results[0].keys()))
               for found in results]
    faults = [f"seed {seed}: {pair[0]} -> {pair[1]} is wrong" + ", though assumed" * assumed
              for pair, assumed in results[0].items()
              if pair not in truth
              and (not assumed or evidence[pair[0]] or has_a_leader(*block_of[pair[0]]))]
    lost = {pair: conflict_over(*block_of[pair[0]])
            for found in results for pair in truth & found.keys() - results[0].keys()}
    faults += [f"seed {seed}: {pair[0]} -> {pair[1]} is lost"
               for pair, conflict in sorted(lost.items()) if not conflict]
    return tallies, faults, Counter(filter(None, lost.values()))


if len(sys.argv) < 5:
    sys.exit(__doc__)
directory, matchers = Path(sys.argv[1]), sys.argv[4:]
directory.mkdir(parents=True, exist_ok=True)
os.environ.update(CHECKPOINT_DISABLE="1", TF_CLI_CONFIG_FILE=os.devnull)
with ThreadPoolExecutor(os.cpu_count()) as pool:
    verdicts = list(pool.map(judge, range(int(sys.argv[2]), int(sys.argv[2]) + int(sys.argv[3]))))
for number, matcher in enumerate(matchers):
    totals = Counter()
    for tallies, _, _ in verdicts:
        totals.update(tallies[number])
    print(f"{matcher}: " + ", ".join(f"{n} {name.replace('_', ' ')}" for name, n in totals.items()))
for conflict, count in sum((lost for _, _, lost in verdicts), Counter()).most_common():
    print(f"{count} lost where {conflict}")
all_faults = [fault for _, faults, _ in verdicts for fault in faults]
print(*all_faults, sep="\n", end="\n" * bool(all_faults))
sys.exit(bool(all_faults))
