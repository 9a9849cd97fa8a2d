"""Write a state or a plan that is large in one awkward way.

usage: make_large.py SHAPE SIZE
"""

import json
import sys

shape, size = sys.argv[1], int(sys.argv[2])


def resource(name, instances, **more):
    return dict(more, mode="managed", type="t", name=name, provider="provider.p",
                instances=instances)


def instance(number, **more):
    return dict(more, attributes={"id": f"i{number}", "name": f"n{number * 7919 % size}"})


def change(address, before, after):
    actions = ["create"] if before is None else ["delete"] if after is None else ["update"]
    return {"address": address, "change": {"actions": actions, "before": before, "after": after}}


def rekeyed(block, before, after):
    for i in range(size):
        yield change(block.format(i), before(i), None)
        yield change(block.format(f'"k{i}"'), None, after(i))


def named(i):
    return {"id": f"i{i}", "name": f"n{i}"}


STATES = {
    "instances": lambda: [resource("a", [instance(i, index_key=i) for i in range(size)])],
    "modules": lambda: [resource("a", [instance(i)], module=f"module.m[{i}]")
                        for i in range(size)],
    "identical": lambda: [resource("a", [{"index_key": i, "attributes": {"id": "none"}}
                                         for i in range(size)])],
    "dependencies": lambda: [resource(f"r{i}", [instance(i, dependencies=[f"t.r{i + 1}"])])
                             for i in range(size)] + [
        resource("a", [instance(size, dependencies=[f"t.r{i}" for i in range(size)])])],
    "wide": lambda: [resource("a", [{
        "index_key": key,
        "attributes": {"id": str(key + 1),
                       "map": {f"k{i}": f"value{i}-{key}" for i in range(size)}},
        "sensitive_attributes": [[{"value": "map"}, {"value": f"k{i}"}] for i in range(0, size, 2)],
    } for key in range(2)])],
    "siblings": lambda: [resource(name, [instance(2 * i + len(needs), dependencies=needs)],
                                  module=f"module.m[{i}]")
                         for i in range(size)
                         for name, needs in (("a", []), ("b", ["module.m.t.a"]))],
    "two-calls": lambda: [resource("a", [instance(2 * i + len(needs), dependencies=needs)],
                                   module=f"module.{name}[{i}]")
                          for i in range(size)
                          for name, needs in (("m", []), ("n", ["module.m.t.a"]))],
    "resources": lambda: [resource(f"r{i}", [instance(10 * i + j, index_key=j) for j in range(10)])
                          for i in range(size)],
}
PLANS = {
    "twins-plan": lambda: rekeyed("t.a[{}]", lambda i: {"id": f"i{i}"}, lambda i: {}),
    "followers-plan": lambda: [
        *rekeyed("t.a[{}]", named, lambda i: {"name": f"n{i}"}),
        *rekeyed("module.m[{}].u.b", lambda i: {"to": f"i{i}"}, lambda i: {})],
    "shift-plan": lambda: [change(f"t.a[{i}]", named(i),
                                  dict(named(i), name=f"n{i + 1}") if i + 1 < size else None)
                           for i in range(size)],
}

if shape in STATES:
    print(json.dumps({"version": 4, "serial": 1, "resources": STATES[shape]()}))
else:
    print(json.dumps({"resource_changes": list(PLANS[shape]())}))
