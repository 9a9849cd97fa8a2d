"""Converts random configurations with `tfrekey --all`, and asks the real Terraform about each.

usage: check_conversions.py terraform|tofu
"""

import json
import os
import re
import sys
from pathlib import Path

from counted_code import Configuration
from harness import expect, expect_equal, output_of, read, run, run_cases, write

PROGRAM = sys.argv[1]


def changes():
    run(PROGRAM, "plan", "-out=plan")
    plan = json.loads(output_of(PROGRAM, "show", "-json", "plan"))
    objects = {change["address"]: change["change"]["actions"]
               for change in plan.get("resource_changes", [])}
    outputs = [name for name, change in plan.get("output_changes", {}).items()
               if change["actions"] != ["no-op"]]
    return objects, outputs


def code_files():
    return [str(path) for path in Path().rglob("*.tf*")
            if path.suffix in (".tf", ".tfvars") and ".terraform" not in path.parts]


def edit_lists(originals, replacements):
    """Each list is spelled once in the code, as a user would edit it."""
    for name, text in originals.items():
        for old, new in replacements:
            text = text.replace(old, new)
        write(name, text)


def check_leaving(configuration, originals, addresses):
    for items in configuration.lists:
        for index in range(len(items.values)):
            if index in items.held:
                continue
            edit_lists(originals, items.without([index]))
            expected = {address: ["delete"] for address in addresses if items.owns(address, index)}
            expect(expected, f"no object has the key of {items.values[index]}")
            actual = {address: actions for address, actions in changes()[0].items()
                      if actions != ["no-op"]}
            expect_equal(f"without {items.values[index]}", sorted(expected.items()),
                         sorted(actual.items()))


def check_case(rng):
    configuration = Configuration(rng)
    for name, text in configuration.files().items():
        Path(name).parent.mkdir(exist_ok=True)
        write(name, text)
    run(PROGRAM, "fmt", "-recursive")
    run(PROGRAM, "init")
    run(PROGRAM, "apply", "-auto-approve")
    patch, message = run("tfrekey", "--all")
    try:
        originals = {name: read(name) for name in code_files()}
        code = "".join(originals.values())
        expect(not re.search(r"\bcount(\.index| +=)", code), "a count is left")
        run(PROGRAM, "fmt", "-check", "-diff", "-recursive")
        objects, outputs = changes()
        expect_equal("changes", [], outputs + [address for address, actions in objects.items()
                                               if actions != ["no-op"]])
        run(PROGRAM, "apply", "plan")
        check_leaving(configuration, originals, list(objects))
        for is_empty in (False, True):
            edit_lists(originals, [pair for items in configuration.lists
                                   for pair in items.without(range(9) if is_empty else [])])
            os.remove("terraform.tfstate")
            run(PROGRAM, "apply", "-auto-approve")
    except Exception:
        print(patch, message, sep="")
        raise


os.environ.update(TERRAFORM=PROGRAM, TF_CLI_ARGS="-no-color")
run_cases(check_case, "TFREKEY_CONVERSION_CASES", 3)
