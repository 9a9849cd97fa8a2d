"""Splits random states into several, merges them again, and spoils the parts."""

import copy
import json
from dataclasses import replace

import go_json
from addresses import keyless, printed
from dependency_rules import in_another_instance
from harness import expect, expect_equal, output_of, read, records_in, run, run_cases, write
from model import object_id, stored_objects
from random_states import random_state


def exactly(address):
    """A selector for one instance: no key in one means every key."""
    return ["-E", "\\Q" + printed(address).replace("\\E", "\\E\\\\E\\Q") + "\\E"]


def random_parts(rng, state):
    """Part 0 stays. An instance goes by itself, or with its resource or module."""
    count, homes = rng.randint(2, 4), {}
    parts = [[] for _ in range(count)]
    for address in state.instances:
        unit = address[:rng.choice([1, 2, len(address) - 1, len(address)])]
        parts[homes.setdefault(unit, rng.randrange(count))].append(address)
    return [parts[0], *filter(None, parts[1:])]


def kept_edges(state, part):
    """An edge is kept if it means something in the part, or nothing anywhere near is left."""
    left = [address for address in state.instances if address not in part]
    return {object_id(stored): [name for name in state.dependencies[object_id(stored)]
                                if not left or any(keyless(other) == name and
                                                   not in_another_instance(address, other)
                                                   for other in part)]
            for address in part for stored in state.instances[address]}


def only(state, addresses, **changes):
    return replace(state, instances={a: state.instances[a] for a in addresses}, **changes)


def extract(state, part, name):
    text = output_of("tfstate-extract", *[word for a in part for word in exactly(a)], "./old")
    lineage = go_json.loads(text)["lineage"]
    expected = only(state, part, dependencies=kept_edges(state, part), outputs={}, serial=1).text()
    old_lineage = go_json.loads(expected)["lineage"]
    expect(lineage != old_lineage, "the extract has the lineage of its source")
    expect_equal(f"the extract {name}", expected.replace(old_lineage, lineage), text)
    write(name, text)


def split(state, parts):
    gone = [address for part in parts[1:] for address in part]
    records = "".join(json.dumps({"action": "forget", "from": printed(a)}) + "\n" for a in gone)
    rest = output_of("tfstate-rekey", "--moves", "-", "old", stdin=records)
    expect_equal("what stays", only(state, parts[0], serial=state.serial + 1).text(), rest)
    write("p0", rest)
    for number, part in enumerate(parts[1:], 1):
        extract(state, part, f"p{number}")


def compared(option, names):
    return [word for name in names for word in (option, f"{name}={name}")]


def check_transfers(parts, names):
    found = records_in(output_of("tfstate-diff", "--pushable", "--old", "p0=old",
                                 *compared("--new", names)))
    expect_equal("the transfers",
                 sorted(("transfer", printed(a), printed(a), "p0", name)
                        for name, part in zip(names[1:], parts[1:]) for a in part),
                 sorted((r["action"], r["from"], r["to"], r["from_state"], r["to_state"])
                        for r in found))


def check_merge(rng, state, parts, names):
    others = rng.sample(names[1:], len(names) - 1)
    merged = output_of("tfstate-merge", "p0", *others)
    edges = dict(state.dependencies)
    for part in parts[1:]:
        edges.update(kept_edges(state, part))
    expect_equal("the parts, merged",
                 replace(state, dependencies=edges, serial=state.serial + 2).text(), merged)
    run("tfstate-diff", "--pushable", *compared("--old", names), "--new", "p0=-", stdin=merged)
    run("tfstate-merge", "-", rng.choice(others), stdin=merged, status=1)


def lose(rng, documents, entry):
    entry["instances"].pop(rng.randrange(len(entry["instances"])))


def change(rng, documents, entry):
    rng.choice(entry["instances"])["attributes"]["spoilt"] = True


def double(rng, documents, entry):
    rng.choice(documents)["resources"].append({**copy.deepcopy(entry), "name": "copied"})


def check_spoilt(rng, names):
    for spoil in lose, change, double:
        documents = [go_json.loads(read(name)) for name in names]
        spoil(rng, documents, rng.choice([e for d in documents for e in d["resources"]]))
        for name, document in zip(names, documents):
            write(f"spoilt-{name}", go_json.dumps(document, True))
        run("tfstate-diff", "--check", "--old", "p0=old",
            *[word for name in names for word in ("--new", f"{name}=spoilt-{name}")], status=1)


def check_case(rng):
    state = random_state(rng, indented=rng.random() < 0.5)
    parts = random_parts(rng, state)
    if len(parts) == 1:
        parts = [parts[0][1:], parts[0][:1]]
    names = [f"p{number}" for number in range(len(parts))]
    write("old", state.text())
    split(state, parts)
    expect_equal("the objects of all the parts", sorted(state.dependencies),
                 sorted(object_id(stored) for name in names
                        for stored in stored_objects(go_json.loads(read(name)))))
    check_transfers(parts, names)
    check_merge(rng, state, parts, names)
    check_spoilt(rng, names)


if __name__ == "__main__":
    run_cases(check_case, "TFREKEY_PROPERTY_CASES", 150)
