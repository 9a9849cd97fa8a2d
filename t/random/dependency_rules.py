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


def in_another_instance(one, other):
    """Whether they are in different instances of one module call."""
    for (call, key), (other_call, other_key) in zip(modules_of(one), modules_of(other)):
        if call != other_call or key != other_key:
            return call == other_call
    return False


def has_edge_across_instances(state):
    """Such an edge means nothing where its owner is, so no later move can follow it."""
    homes = state.homes()
    return any(keyless(other) == entry and in_another_instance(home, other)
               and not carried(entry, home, homes, homes)
               for id_, home in homes.items() for entry in state.dependencies[id_]
               for other in state.instances)


def modules_of(address):
    return zip(address[:-2:2], address[1:-2:2])


def carried(entry, owner, old_homes, new_homes):
    """Seen from `owner`, an entry means no object in another instance of its module."""
    return {keyless(new_homes[id_]) for id_, address in old_homes.items()
            if keyless(address) == entry and not in_another_instance(owner, address)}


def reachable(edges, start):
    seen, waiting = set(), [start]
    while waiting:
        fresh = edges[waiting.pop()] - seen
        seen |= fresh
        waiting += fresh
    return seen


def check_dependencies(old, new, absent=None):
    """Which edge of a cycle is dropped is the program's choice, so the lists are judged.

    `absent` gives what becomes of an entry that names no object. Without it, a list with
    such an entry into a module need only have all the others.
    """
    old_homes, new_homes = old.homes(), new.homes()
    owners = {id_: keyless(address) for id_, address in new_homes.items()}
    edges = defaultdict(set)
    for id_, owner in owners.items():
        edges[owner].update(new.dependencies[id_])
    for owner in sorted(set(owners.values())):
        expect(owner not in reachable(edges, owner), f"{owner} depends on itself or is in a cycle")
    for id_, owner in owners.items():
        home = old_homes[id_]
        wanted, is_complete = set(), True
        for entry in old.dependencies[id_]:
            names = carried(entry, home, old_homes, new_homes)
            if names or absent:
                wanted |= names or absent(entry, home)
            elif entry.startswith("module."):
                is_complete = False
            else:
                wanted.add(entry)
        closing_a_cycle = {name for name in wanted.difference(new.dependencies[id_])
                           if name == owner or owner in reachable(edges, name)}
        expect_equal(f"the dependencies of {id_} in {owner}",
                     sorted(wanted - closing_a_cycle),
                     [name for name in new.dependencies[id_] if is_complete or name in wanted])
