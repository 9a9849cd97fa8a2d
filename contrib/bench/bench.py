"""Time tfrekey beside json_verify, jq, jaq and terraform state mv.

usage: bench.py DIRECTORY ROUNDS MEGABYTES...

Inputs are made in DIRECTORY, and kept for the next run.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from growth import bench_growth
from jobs import bench_conversion, bench_listing, bench_migration, bench_split
from measure import Run, measure, print_table

HERE = Path(__file__).resolve().parent
INSTANCES_PER_MB = 400
# Above this, the peers need many gigabytes, and only our growth is measured.
LARGEST_WITH_PEERS_MB = 100

RULE = "'module.*.aws_instance.web' --by tags.Name"
RENAME = "'module.*' --to 'module.new_{1}'"
HALF = r"-E 'module\.site_\d*[02468]\..*'"
JQ_PROGRAM = """'.serial += 1 | .resources |= map(if .type == "aws_instance"
    then .instances |= (map(.index_key = .attributes.tags.Name) | sort_by(.index_key))
    else . end)'"""
FIRST_SERVER = "module.site_0.aws_instance.web[0]"


def shell(command: str) -> str:
    return subprocess.run(command, shell=True, check=True, text=True,
                          stdout=subprocess.PIPE).stdout


def made(path: Path, command: str) -> Path:
    if not path.exists():
        shell(f"{command} >'{path}.part' && mv '{path}.part' '{path}'")
    return path


def generated(kind: str, instances: int) -> Path:
    return made(Path(f"{kind}-{instances}.json"),
                f"'{sys.executable}' '{HERE}/bigstate.py' {kind} {instances}")


def reading(label: str, command: str, state: Path, piped: bool) -> Run:
    return Run(label, command, feed=state) if piped else Run(label, f"{command} <{state}")


def rekeying_runs(state: Path, piped: bool, peers: list[str], layout: str) -> list[Run]:
    return [reading("json_verify", "json_verify -q", state, piped),
            reading("tfstate-rekey --by", f"tfstate-rekey {RULE}", state, piped),
            *(reading(peer, f"{peer} {layout} {JQ_PROGRAM}", state, piped)
              for peer in peers if peer != "terraform")]


def check_peers(state: Path, peers: list[str]) -> None:
    """Each peer must make the same moves, and nothing else, or this fails."""
    for peer in peers:
        if peer != "terraform":
            shell(f"{peer} {JQ_PROGRAM} {state} | tfstate-diff --exit-code new.json")


def terraform_run(state: Path) -> Run:
    """Terraform makes one move a command, so it is timed on the first alone."""
    target = shell("head -n 1 moves.jsonl | jq -r .to").strip()
    return Run("terraform state mv (one move)",
               f"terraform state mv -state=moved.json -backup=moved.backup "
               f"'{FIRST_SERVER}' '{target}'",
               before=f"cp {state} moved.json")


def check_terraform(state: Path) -> None:
    shell(f"head -n 1 moves.jsonl | tfstate-rekey -m - {state} 2>/dev/null | "
          "tfstate-diff --exit-code moved.json")


def other_runs(state: Path) -> list[Run]:
    return [Run("tfstate-rekey --by, to a file", f"tfstate-rekey {RULE} {state} >out.json",
                before="rm -f out.json"),
            Run("tfstate-rekey --moves", f"tfstate-rekey -m moves.jsonl {state}"),
            Run("tfstate-rekey, all modules renamed", f"tfstate-rekey {RENAME} {state}"),
            Run("tfaddr-parse", f"tfaddr-parse {state}"),
            Run("tfstate-diff", f"tfstate-diff {state} new.json"),
            Run("tfstate-diff --pushable", f"tfstate-diff --pushable {state} new.json"),
            Run("tfstate-keys", f"tfstate-keys {state}")]


def split_runs(state: Path) -> list[Run]:
    """Every other module goes, and comes back."""
    shell(f"tfstate-extract {HALF} {state} >half.json && "
          f"tfstate-rekey {HALF} --forget {state} >rest.json && "
          f"tfstate-merge rest.json half.json | tfstate-diff --exit-code {state}")
    return [Run("tfstate-extract, half", f"tfstate-extract {HALF} {state}"),
            Run("tfstate-rekey --forget, half", f"tfstate-rekey {HALF} --forget {state}"),
            Run("tfstate-merge, the halves", "tfstate-merge rest.json half.json")]


def bench_state(instances: int, peers: list[str], rounds: int) -> Run:
    state = generated("state", instances)
    size = state.stat().st_size
    shell(f"tfstate-rekey {RULE} {state} >new.json && "
          f"tfstate-diff --check {state} new.json >moves.jsonl")
    check_peers(state, peers)
    runs = rekeying_runs(state, False, peers, "") + other_runs(state) + split_runs(state)
    if "terraform" in peers:
        runs += [terraform_run(state),
                 Run("state mv -state-out (one module)",
                     "terraform state mv -state=left.json -state-out=taken.json "
                     "module.site_0 module.site_0",
                     before=f"rm -f left.json* taken.json* && cp {state} left.json")]
    measure(runs, rounds, Path())
    if "terraform" in peers:
        check_terraform(state)
    print_table(f"state of {size / 1e6:.1f} MB, indented, from a file", runs, size)

    variants = [(state, True, "")]
    if instances <= LARGEST_WITH_PEERS_MB * INSTANCES_PER_MB:
        line = made(Path(f"line-{instances}.json"), f"jq -c . {state}")
        variants += [(line, False, "-c"), (line, True, "-c")]
    for path, piped, layout in variants:
        more = rekeying_runs(path, piped, peers, layout)
        measure(more, rounds, Path())
        size = path.stat().st_size
        print_table(f"state of {size / 1e6:.1f} MB, {'on one line' if layout else 'indented'}, "
                    f"from a {'pipe' if piped else 'file'}", more, size)
    return runs[1]


def bench_plan(pairs: int, rounds: int) -> Run:
    plan = generated("plan", pairs)
    found = int(shell(f"tfplan-match --strict {plan} | grep -c '\"move\"'"))
    runs = [Run("json_verify", f"json_verify -q <{plan}"),
            Run("tfplan-match", f"tfplan-match {plan}")]
    measure(runs, rounds, Path())
    size = plan.stat().st_size
    print_table(f"plan of {size / 1e6:.1f} MB: {found} of {pairs} pairs found", runs, size)
    return runs[1]


def print_growth(sizes: list[int], runs: list[Run], unit: str) -> None:
    for i in range(1, len(sizes)):
        print(f"  {runs[i].label}, {sizes[i - 1]} to {sizes[i]} {unit}: "
              f"{runs[i].seconds / runs[i - 1].seconds:.1f} x the time")


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    rounds, sizes = int(sys.argv[2]), [int(word) for word in sys.argv[3:]]
    os.makedirs(sys.argv[1], exist_ok=True)
    os.chdir(sys.argv[1])
    os.environ.update(CHECKPOINT_DISABLE="1", TF_CLI_CONFIG_FILE=os.devnull)
    for tool in ("json_verify", "jq", "time"):
        if not shutil.which(tool):
            sys.exit(f"bench: {tool} is missing; run 'make deps bench'")
    peers = [peer for peer in ("jq", "jaq", "terraform") if shutil.which(peer)]
    for peer in ("jq", "jaq", "terraform"):
        print(shell(f"{peer} --version").splitlines()[0] if peer in peers else f"{peer}: missing")

    bench_state(100, peers, rounds)
    states = [bench_state(mb * INSTANCES_PER_MB, peers if mb <= LARGEST_WITH_PEERS_MB else [],
                          rounds) for mb in sizes]
    pairs = [mb * INSTANCES_PER_MB // 2 for mb in sizes if mb <= LARGEST_WITH_PEERS_MB]
    plans = [bench_plan(count, rounds) for count in pairs]
    print("\ngrowth")
    print_growth(sizes, states, "MB")
    print_growth(pairs, plans, "pairs")
    bench_growth(min(max(sizes), LARGEST_WITH_PEERS_MB) * 30, rounds)
    if "terraform" in peers:
        bench_migration(min(max(sizes), LARGEST_WITH_PEERS_MB) * 3, rounds)
        for roots in (1, 3):
            bench_conversion(min(max(sizes), LARGEST_WITH_PEERS_MB) * 3, roots, rounds)
        bench_split(max(min(max(sizes), LARGEST_WITH_PEERS_MB) * 3 // 10, 1), rounds)
        bench_listing(min(max(sizes), LARGEST_WITH_PEERS_MB) * 50, rounds)


if __name__ == "__main__":
    main()
