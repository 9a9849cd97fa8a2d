"""Random states of format 4."""

from itertools import count

from addresses import keyless
from model import PROVIDERS, State, object_id
from random_values import distinct_keys, random_text, random_value

# Few names, so that they recur; some are prefixes of others, or words of the address syntax.
NAMES = ["a", "a-b", "a_b", "ab", "B", "web", "data", "module", "caf\xe9"]
STALE_DEPENDENCY = "terraform_data.long_gone"


def random_resource_label(rng):
    mode = "data." if rng.random() < 0.15 else ""
    return f"{mode}{rng.choice(list(PROVIDERS))}.{rng.choice(NAMES)}"


def random_module_contents(rng, depth):
    """Addresses relative to a module. All instances of a call hold the same ones."""
    addresses = []
    for label in dict.fromkeys(random_resource_label(rng) for _ in range(rng.randint(1, 3))):
        addresses += [(label, key) for key in distinct_keys(rng, rng.choice([1, 1, 2, 3]))]
    for name in rng.sample(NAMES, rng.randint(0, depth)):
        contents = random_module_contents(rng, depth - 1)
        for key in distinct_keys(rng, rng.choice([1, 1, 2, 3])):
            addresses += [("module." + name, key, *address) for address in contents]
    return addresses


def random_object(rng, id_, indented, deposed_key=None):
    stored = {"status": "tainted"} if rng.random() < 0.1 else {}
    if deposed_key:
        stored["deposed"] = deposed_key
    stored["schema_version"] = rng.randint(0, 2)
    stored["attributes"] = {"id": id_, "input": random_value(rng)}
    stored["sensitive_attributes"] = []
    if rng.random() < 0.1:
        stored["sensitive_attributes"].append([{"type": "get_attr", "value": "input"}])
    if indented:  # OpenTofu, which writes one line, has no such field
        stored["identity_schema_version"] = 0
    if rng.random() < 0.2:
        stored["private"] = "bnVsbA=="
    if rng.random() < 0.1:
        stored["create_before_destroy"] = True
    return stored


def random_objects(rng, address, ids, indented):
    deposed_keys = []
    if not address[-2].startswith("data.") and rng.random() < 0.12:
        deposed_keys = sorted(f"{n:08x}" for n in rng.sample(range(2**31), rng.randint(1, 2)))
    current = [] if deposed_keys and rng.random() < 0.2 else [None]
    return [random_object(rng, next(ids), indented, key) for key in current + deposed_keys]


def random_dependencies(rng, instances):
    """Edges only point backwards in a shuffled order, so there is no cycle."""
    order = list(dict.fromkeys(map(keyless, instances)))
    rng.shuffle(order)
    dependencies = {}
    for address, objects in instances.items():
        earlier = [STALE_DEPENDENCY, *order[:order.index(keyless(address))]]
        for stored in objects:
            size = min(len(earlier), rng.choice([0, 0, 1, 2, 3]))
            dependencies[object_id(stored)] = sorted(rng.sample(earlier, size))
    return dependencies


def random_state(rng, indented):
    # Every state has these two, so that there is always a pair that can collide.
    addresses = [("terraform_data.pair", key) for key in distinct_keys(rng, 2)]
    addresses += random_module_contents(rng, depth=2)
    ids = (f"id-{n}" for n in count())
    instances = {address: random_objects(rng, address, ids, indented) for address in addresses}
    outputs = rng.choice([{}, {"note": {"value": random_text(rng), "type": "string"}}])
    serial = rng.choice([1, 9, 99, rng.randrange(10**6)])  # some gain a digit
    return State(instances, random_dependencies(rng, instances), outputs, serial, indented)
