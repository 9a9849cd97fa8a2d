"""tfstate-diff --pushable must pass a result, and fail it once an edge is wrong."""

from dataclasses import replace

from addresses import keyless
from harness import expect, run, write


def spoiled_lists(rng, state):
    """Yield (what is wrong, object id, its new list), for one edge at a time."""
    names = sorted({keyless(address) for address in state.instances})
    lists = state.dependencies
    id_ = rng.choice(sorted(lists))
    strangers = [name for name in names if name not in lists[id_]]
    if strangers:
        yield "added", id_, sorted([*lists[id_], rng.choice(strangers)])
    with_edges = sorted(id_ for id_ in lists if lists[id_])
    if not with_edges:
        return
    id_ = rng.choice(with_edges)
    victim = rng.choice(lists[id_])
    others = [name for name in lists[id_] if name != victim]
    yield "dropped", id_, others
    strangers = [name for name in names if name not in lists[id_]]
    if strangers:
        yield "redirected", id_, sorted([*others, rng.choice(strangers)])


def check_pushable(rng, old_file, new):
    write("candidate", new.text())
    run("tfstate-diff", "--pushable", old_file, "candidate")
    for fault, id_, entries in spoiled_lists(rng, new):
        write("candidate", replace(new, dependencies={**new.dependencies, id_: entries}).text())
        _, message = run("tfstate-diff", "--pushable", old_file, "candidate", status=1)
        expect("dependenc" in message, f"an edge of {id_} was {fault}, but:\n{message}")
