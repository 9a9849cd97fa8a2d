"""What must hold of the dependency lists after a set of moves."""

from collections import defaultdict

from addresses import keyless
from harness import expect, expect_equal


def successors(old, new):
    """For each resource, the resources that now hold its objects."""
    found = defaultdict(set)
    new_homes = new.homes()
    for id_, address in old.homes().items():
        found[keyless(address)].add(keyless(new_homes[id_]))
    return dict(found)


def merges_or_splits(old, new):
    return any(len(names) > 1 for one, other in [(old, new), (new, old)]
               for names in successors(one, other).values())


def reachable(edges, start):
    seen, waiting = set(), [start]
    while waiting:
        fresh = edges[waiting.pop()] - seen
        seen |= fresh
        waiting += fresh
    return seen


def check_dependencies(old, new):
    """Which edge of a cycle is dropped is the program's choice, so the lists are judged."""
    renamed = successors(old, new)
    owners = {id_: keyless(address) for id_, address in new.homes().items()}
    edges = defaultdict(set)
    for id_, owner in owners.items():
        edges[owner].update(new.dependencies[id_])
    for owner in sorted(set(owners.values())):
        expect(owner not in reachable(edges, owner), f"{owner} depends on itself or is in a cycle")
    for id_, owner in owners.items():
        wanted = {name for entry in old.dependencies[id_] for name in renamed.get(entry, [entry])}
        closing_a_cycle = {name for name in wanted.difference(new.dependencies[id_])
                           if name == owner or owner in reachable(edges, name)}
        expect_equal(f"the dependencies of {id_} in {owner}",
                     sorted(wanted - closing_a_cycle), new.dependencies[id_])
