"""Splits and merges random modules whose resources depend on one another."""

from addresses import keyless
from dependency_rules import in_another_instance
from harness import run_cases, write
from model import Move, State, destination, object_id
from pushable import check_pushable
from random_states import random_objects
from random_values import distinct_keys
from rekeying import checked_rekey

EPHEMERAL = "ephemeral.random_password.pw"


def random_source(rng, depth):
    """The addresses within one instance of a module, which may call another."""
    addresses = [(f"terraform_data.{name}", key) for name in rng.sample("abcd", rng.randint(2, 4))
                 for key in distinct_keys(rng, rng.choice([1, 1, 2]))]
    if depth and rng.random() < 0.5:
        inner = random_source(rng, depth - 1)
        addresses += [("module.inner", key, *address)
                      for key in distinct_keys(rng, rng.randint(1, 2)) for address in inner]
    return addresses


def calls_in(addresses):
    return sorted({keyless((*address[:-2], EPHEMERAL, None)) for address in addresses})


def random_state(rng):
    """Three calls of one module. Edges point backwards, mostly within a call."""
    source = random_source(rng, 1)
    addresses = random_source(rng, 0)
    for call in "module.m", "module.n", "module.o":
        addresses += [(call, key, *address)
                      for key in distinct_keys(rng, rng.randint(1, 3)) for address in source]
    ids = (f"id-{n}" for n in range(10**6))
    instances = {address: random_objects(rng, address, ids, True) for address in addresses}
    order = sorted(set(map(keyless, addresses)))
    rng.shuffle(order)
    order = calls_in(addresses) + order
    dependencies = {}
    for address, objects in instances.items():
        earlier = order[:order.index(keyless(address))]
        for stored in objects:
            dependencies[object_id(stored)] = sorted(
                name for name in earlier
                if rng.random() < (0.5 if name.startswith(address[0] + ".") else 0.05))
    return State(instances, dependencies, {}, 1, True)


def random_moves(rng, state):
    """Send outer module instances to calls of their own, or into calls that they share."""
    modules = list(dict.fromkeys(address[:2] for address in state.instances if len(address) > 2))
    chosen = rng.sample(modules, rng.randint(1, len(modules)))
    targets = [rng.choice([(f"module.own{n}", None), (f"module.own{n}", None),
                           ("module.all", f"k{n}"), (rng.choice(modules)[0], f"joined{n}"),
                           ("module.outer", None, f"module.part{n % 2}", n)])
               for n in range(len(chosen))]
    return list(map(Move, chosen, targets))


def check_case(rng):
    old = random_state(rng)
    moves = random_moves(rng, old)
    everywhere = {(*address[:-2], EPHEMERAL, None) for address in old.instances}

    def absent(entry, owner):
        return {keyless(destination(address, moves)) for address in everywhere
                if keyless(address) == entry and not in_another_instance(owner, address)}

    write("old", old.text())
    new, _ = checked_rekey(old, "old", moves, absent=absent)
    check_pushable(rng, "old", new)


if __name__ == "__main__":
    run_cases(check_case, "TFREKEY_PROPERTY_CASES", 150)
