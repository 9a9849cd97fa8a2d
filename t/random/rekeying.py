"""Runs tfstate-rekey, and holds its result against the model."""

from dataclasses import replace

import go_json
from dependency_rules import check_dependencies
from harness import expect_equal, output_of
from model import move_records, object_id, stored_objects


def rekey(state_file, records):
    return output_of("tfstate-rekey", "--moves", "-", state_file, stdin=records)


def checked_rekey(state, state_file, moves, **rules):
    """Apply the moves, hold the result against the model, and return it as model and text."""
    text = rekey(state_file, move_records(moves))
    objects = stored_objects(go_json.loads(text))
    expect_equal("objects were lost or doubled",
                 sorted(state.dependencies), sorted(map(object_id, objects)))
    dependencies = {object_id(stored): stored.get("dependencies", []) for stored in objects}
    result = replace(state.moved(moves), dependencies=dependencies)
    check_dependencies(state, result, **rules)
    expect_equal(f"the result of\n{move_records(moves)}", result.text(), text)
    return result, text
