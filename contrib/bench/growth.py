"""Inputs that are large in one awkward way, each timed at two sizes."""

import json
from pathlib import Path
from typing import Any, Callable

from measure import Run, measure

SCRIPT_START = "#!/bin/sh\nset -eu\n" + "".join(f"install package-{i}\n" for i in range(40))


def resource(name: str, instances: list[dict[str, Any]], **more: str) -> dict[str, Any]:
    return dict(more, mode="managed", type="t", name=name, provider="provider.p",
                instances=instances)


def saved(name: str, resources: list[dict[str, Any]]) -> str:
    Path(name).write_text(json.dumps({"version": 4, "serial": 1, "resources": resources}, indent=2))
    return name


def many_rules(size: int) -> str:
    state = saved(f"rules-{size}.json", [
        resource(f"r{i}", [{"index_key": j, "attributes": {"id": f"i{i}-{j}", "name": f"n{j}"}}
                           for j in range(10)]) for i in range(size)])
    rules = " ".join(f"t.r{i} --by name t.r{i + 1} --like t.r{i}" for i in range(0, size - 1, 2))
    return scripted(f"rules-{size}.sh", f"tfstate-rekey {rules} {state}")


def split_modules(size: int) -> str:
    state = saved(f"modules-{size}.json", [
        resource(name, [{"attributes": {"id": f"{name}{i}"}, "dependencies": needs}],
                 module=f"module.m[{i}]")
        for i in range(size) for name, needs in (("a", []), ("b", ["module.m.t.a"]))])
    return (f"tfstate-rekey 'module.m[*]' --to 'module.m{{1}}' {state} | "
            f"tfstate-diff --pushable {state}")


def like_scripts(size: int) -> str:
    def state(version: int) -> str:
        return saved(f"scripts-{size}-{version}.json", [resource("a", [
            {"index_key": i, "attributes": {
                "id": f"i{i}", "user_data": f"{SCRIPT_START}{'#' * (i * 7 % 300)}secret {i}",
                "script": f"{SCRIPT_START}{'#' * (i * 7 % 300)}echo {i} {version}"}}
            for i in range(size)])])
    return f"tfstate-diff --values {state(1)} {state(2)}"


def change(name: str, action: str, **sides: Any) -> dict[str, Any]:
    return {"address": f"t.{name}", "mode": "managed", "type": "t", "name": name.split("[")[0],
            "change": dict(sides, actions=[action])}


def matched(name: str, changes: list[dict[str, Any]], blocks: list[dict[str, Any]]) -> str:
    Path(name).write_text(json.dumps({
        "format_version": "1.2", "resource_changes": changes,
        "configuration": {"root_module": {"resources": blocks}}}))
    return f"tfplan-match {name} 2>/dev/null"


def lookalikes(size: int) -> str:
    """Nameless objects that differ only in sixteen switches."""
    changes = []
    for i in range(size):
        switches = {f"flag{bit}": bool(i >> bit & 1) for bit in range(16)}
        changes += [change(f"a[{i}]", "delete", before=dict(switches, id=f"id-{i:08x}")),
                    change(f'a["k{i}"]', "create", after=switches, after_unknown={"id": True})]
    return matched(f"lookalikes-{size}.json", changes, [])


def chained_links(size: int) -> str:
    """Only the first object has a name, and each of the others holds the one before."""
    changes = [change("old0", "delete", before={"id": "id-00000000", "name": "first"}),
               change("new0", "create", after={"name": "first"}, after_unknown={"id": True})]
    blocks: list[dict[str, Any]] = [{"mode": "managed", "type": "t", "name": "new0"}]
    for i in range(1, size):
        changes += [
            change(f"old{i}", "delete", before={"id": f"id-{i:08x}", "up": f"id-{i - 1:08x}"}),
            change(f"new{i}", "create", after={}, after_unknown={"id": True, "up": True})]
        blocks.append({
            "mode": "managed", "type": "t", "name": f"new{i}",
            "expressions": {"up": {"references": [f"t.new{i - 1}.id", f"t.new{i - 1}"]}}})
    return matched(f"chain-{size}.json", changes, blocks)


def configured(name: str, text: str) -> str:
    Path(name).mkdir(exist_ok=True)
    Path(name, "main.tf").write_text(text)
    return name


def counted_blocks(size: int, over: str) -> str:
    """Each @ in `over` stands for the number of the block."""
    block = 'resource "t" "r@" {\n  count = length(L)\n  name  = L[count.index]\n}\n'
    return "".join(block.replace("L", over).replace("@", str(i)) for i in range(size))


def scripted(name: str, command: str) -> str:
    """A file, since a shell takes only so much in one argument."""
    Path(name).write_text(f"exec {command}\n")
    return f"sh {name}"


def converted_blocks(size: int) -> str:
    variables = "".join(f'variable "v{i}" {{ type = list(string) }}\n' for i in range(size))
    place = configured(f"converted-{size}", variables + counted_blocks(size, "var.v@"))
    rules = " ".join(f"t.r{i} --by name" for i in range(size))
    return scripted(f"{place}.sh", f"tfconfig-rekey -C {place} --diff {rules} 2>/dev/null")


def blocks_over_one_map(size: int) -> str:
    entries = "".join(f'    k{i} = ["a{i}", "b"]\n' for i in range(size))
    text = f"locals {{\n  all = {{\n{entries}  }}\n}}\n" + counted_blocks(size, "local.all.k@")
    return f"tfconfig-rekey --list -C {configured(f'map-{size}', text)}"


def followers_of_a_long_list(size: int) -> str:
    names = json.dumps([f"n{i}" for i in range(size)])
    text = f"locals {{\n  names = {names}\n}}\n" + counted_blocks(size, "local.names")
    return f"tfconfig-rekey --list -C {configured(f'followers-{size}', text)}"


def converted_followers(size: int) -> str:
    """Each follower counts through a local that goes, uses its position, and is read by a splat."""
    block = ('locals {\n  n@ = length(local.names)\n}\n'
             'resource "t" "f@" {\n  count = local.n@\n  of    = t.r0[count.index].id\n'
             '  port  = @ + count.index\n}\noutput "o@" {\n  value = t.f@[*].id\n}\n')
    text = 'locals {\n  names = ["b", "a"]\n}\n' + counted_blocks(1, "local.names")
    text += "".join(block.replace("@", str(i)) for i in range(size))
    return f"tfconfig-rekey --diff t.r0 -C {configured(f'converted-followers-{size}', text)}"


def wired_blocks(size: int) -> str:
    """Each block reads a variable and a local of its own, and an output reads it."""
    block = ('variable "v@" {}\nlocals {\n  l@ = "x@"\n}\nresource "t" "r@" {\n'
             '  name = "${var.v@}-${local.l@}"\n}\noutput "o@" {\n  value = t.r@.id\n}\n')
    text = "".join(block.replace("@", str(i)) for i in range(size))
    return f"tfconfig-rekey --diff -C {configured(f'wired-{size}', text)} 't.r*' --to"


def planned(name: str, changes: list[dict[str, Any]]) -> str:
    Path(name).write_text(json.dumps({"format_version": "1.2", "resource_changes": changes}))
    return name


def many_allows(size: int) -> str:
    plan = planned(f"allows-{size}.json", [
        change(f"r{i}", "update", before={"size": 1}, after={"size": 2}) for i in range(size)])
    allows = " ".join(f"--allow update:t.r{i}" for i in range(size))
    return scripted(f"allows-{size}.sh", f"tfplan-check {allows} {plan} 2>/dev/null")


def many_replace_paths(size: int) -> str:
    names = [f"k{i}" for i in range(size)]
    replacement = change("r", "delete", before={name: f"old-{name}" for name in names}, after={},
                         after_unknown=dict.fromkeys(names, True),
                         replace_paths=[[name] for name in names])
    replacement["change"]["actions"].append("create")
    plan = planned(f"paths-{size}.json", [replacement])
    return f"tfplan-check --allow replace {plan} 2>/dev/null"


SHAPES: dict[str, Callable[[int], str]] = {
    "rules": many_rules,
    "split modules, with --pushable": split_modules,
    "like scripts, with --values": like_scripts,
    "look-alikes in a plan": lookalikes,
    "chained links in a plan": chained_links,
    "blocks, each with a rule": converted_blocks,
    "blocks over one map": blocks_over_one_map,
    "followers of a long list": followers_of_a_long_list,
    "followers that convert": converted_followers,
    "blocks that are renamed": lambda size: wired_blocks(size) + " 't.s{1}'",
    "blocks that go into a module": lambda size: wired_blocks(size) + " module.m",
    "copies that are folded": lambda size: wired_blocks(size) + """ 't.all["{1}"]'""",
    "--allow options": many_allows,
    "paths that force a replacement": many_replace_paths,
}


def bench_growth(size: int, rounds: int) -> None:
    for label, command in SHAPES.items():
        small, large = Run(label, command(size // 10)), Run(label, command(size))
        measure([small, large], rounds, Path())
        print(f"  {size // 10} to {size} {label}: {large.seconds / small.seconds:.1f} x the time "
              f"({large.seconds:.3f} s)")
