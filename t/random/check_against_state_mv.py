"""Checks tfstate-rekey against the `state mv` of the binary named as the argument."""

import sys
from functools import partial

import go_json
from addresses import key_order, keyless, printed
from harness import expect_equal, output_of, read, records_in, run_cases, write
from model import destination, move_records, object_id, stored_objects
from random_moves import random_moves
from random_states import random_state
from rekeying import checked_rekey
from state_mv import sequential_steps

MOST_STEPS = 4  # each one starts a large program


def few_moves(rng, state):
    while True:
        moves = random_moves(rng, state, most_groups=2)
        steps = sequential_steps(moves, state)
        if len(steps) <= MOST_STEPS:
            return moves, steps


def with_affected_dependencies(old, new, moves):
    """The objects whose lists `state mv` erases or leaves stale, where ours are rewritten.

    A list that names nothing moved can change too, if a merge puts it on a cycle.
    """
    moved = {keyless(address) for address in old.instances
             if destination(address, moves) != address}
    return {id_ for id_, names in old.dependencies.items()
            if moved.intersection(names) or names != new.dependencies[id_]}


def comparable(text, indented, affected):
    """The text, less only those things in which `state mv` is known to differ."""
    document = go_json.loads(text)
    # Unless this holds, writing the document out again could hide a difference in spelling.
    expect_equal("the spelling of the state", go_json.dumps(document, indented), text)
    document.update(serial=0, terraform_version="")
    for stored in stored_objects(document):
        stored.pop("identity_schema_version", None)  # Terraform drops it before 1.12
        if object_id(stored) in affected:  # these are checked against the model instead
            stored.pop("dependencies", None)
    for resource in document["resources"]:
        instances = resource["instances"]
        if {int, str} <= {type(stored.get("index_key")) for stored in instances}:
            # These come out in another order on each run.
            instances.sort(key=lambda stored: (key_order(stored.get("index_key")),
                                               stored.get("deposed", "")))
    return go_json.dumps(document, indented)


def check_case(binary, rng):
    state = random_state(rng, indented=binary != "tofu")
    moves, steps = few_moves(rng, state)
    write("theirs", state.text())
    new, ours = checked_rekey(state, "theirs", moves)
    write("ours", ours)
    for source, target in steps:
        output_of(binary, "state", "mv", "-no-color", "-state=theirs",
                  printed(source), printed(target))
    affected = with_affected_dependencies(state, new, moves)
    expect_equal(f"{binary} and tfstate-rekey differ on\n{move_records(moves)}",
                 comparable(read("theirs"), state.indented, affected),
                 comparable(ours, state.indented, affected))
    parsed = records_in(output_of("tfaddr-parse", "ours"))
    expect_equal("the list of addresses", output_of(binary, "state", "list", "-state=ours"),
                 "".join(record["address"] + "\n" for record in parsed))


if __name__ == "__main__":
    run_cases(partial(check_case, sys.argv[1]), "TFREKEY_DIFFERENTIAL_CASES", 8)
