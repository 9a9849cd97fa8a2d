"""Checks the filters against the model, on random states and moves."""

from dataclasses import replace

from addresses import list_order, printed, record
from dependency_rules import has_edge_across_instances, merges_or_splits
from harness import expect, expect_equal, output_of, records_in, run, run_cases, write
from model import destination, move_records, undo
from pushable import check_pushable
from random_moves import ends, faulty_sets, random_moves
from random_states import random_state
from rekeying import checked_rekey, rekey


def check_undo(old, new, moves):
    _, text = checked_rekey(new, "new", undo(moves))
    if not merges_or_splits(old, new) and not has_edge_across_instances(new):
        expect_equal("there and back", replace(old, serial=old.serial + 2).text(), text)


def check_diff(old, moves, new_text):
    pairs = [(address, destination(address, moves))
             for address in sorted(old.instances, key=list_order)]
    expected = [{"action": "move", "from": printed(source), "to": printed(target)}
                for source, target in pairs if source != target]
    found = output_of("tfstate-diff", "--check", "old", "new")
    expect_equal("the moves that tfstate-diff finds", expected, records_in(found))
    expect_equal(f"the result of\n{found}", new_text, rekey("old", found))
    collapsed = output_of("tfstate-diff", "--check", "--collapse", "old", "new")
    expect(len(records_in(collapsed)) <= len(expected), f"--collapse adds records\n{collapsed}")
    expect_equal(f"the result of\n{collapsed}", new_text, rekey("old", collapsed))


def check_addresses(new, moves):
    instances = sorted(new.instances, key=list_order)
    listed = records_in(output_of("tfaddr-parse", "new"))
    expect_equal("the addresses in the state",
                 [printed(address) for address in instances], [r["address"] for r in listed])
    for addresses in instances, ends(moves):
        lines = "".join(printed(address) + "\n" for address in addresses)
        parsed = records_in(output_of("tfaddr-parse", stdin=lines))
        expect_equal("printed addresses, parsed", [record(a) for a in addresses], parsed)


def check_refusals(rng, old, moves):
    for fault, faulty_moves, contested in faulty_sets(rng, old, moves):
        output, message = run("tfstate-rekey", "--moves", "-", "old",
                              stdin=move_records(faulty_moves), status=1)
        expect_equal(f"the output for {fault}", "", output)
        expect(printed(contested) in message,
               f"the message for {fault} does not name {printed(contested)}\n{message}")


def check_case(rng):
    old = random_state(rng, indented=rng.random() < 0.5)
    moves = random_moves(rng, old, most_groups=5)
    write("old", old.text())
    new, new_text = checked_rekey(old, "old", moves)
    write("new", new_text)
    check_undo(old, new, moves)
    check_diff(old, moves, new_text)
    check_addresses(new, moves)
    check_refusals(rng, old, moves)
    check_pushable(rng, "old", new)


if __name__ == "__main__":
    run_cases(check_case, "TFREKEY_PROPERTY_CASES", 150)
