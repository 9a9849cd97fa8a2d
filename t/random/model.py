"""The oracle: a state, what moves do to it, and the bytes that it is stored as."""

import json
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

import go_json
from addresses import file_order, mode_type_name, printed, within

# One provider for each type, so that any two resources of a type may merge.
PROVIDERS = {
    "terraform_data": 'provider["terraform.io/builtin/terraform"]',
    "aws_instance": 'provider["registry.terraform.io/hashicorp/aws"].west',
}


class Move(NamedTuple):
    source: tuple
    target: tuple

    def carry(self, address):
        return self.target + address[len(self.source):]


def destination(address, moves):
    """Moves act at once, and the innermost one that covers the address decides."""
    covering = [move for move in moves if within(address, move.source)]
    if not covering:
        return address
    return max(covering, key=lambda move: len(move.source)).carry(address)


def undo(moves):
    return [Move(target, source) for source, target in moves]


def move_records(moves):
    return "".join(json.dumps({"from": printed(source), "to": printed(target)}) + "\n"
                   for source, target in moves)


def object_id(stored_object):
    return stored_object["attributes"]["id"]


@dataclass(frozen=True)
class State:
    instances: dict  # address -> its objects, the current one before the deposed ones
    dependencies: dict  # object id -> list of keyless addresses
    outputs: dict
    serial: int
    indented: bool

    def moved(self, moves):
        """The state after the moves, its dependencies not yet rewritten."""
        instances = {destination(address, moves): objects
                     for address, objects in self.instances.items()}
        return replace(self, instances=instances, serial=self.serial + 1)

    def homes(self):
        return {object_id(stored): address
                for address, objects in self.instances.items() for stored in objects}

    def text(self):
        ordered = sorted(self.instances, key=file_order)
        return go_json.dumps({
            "version": 4,
            "terraform_version": "1.5.7" if self.indented else "1.8.0",
            "serial": self.serial,
            "lineage": "00000000-1111-2222-3333-444444444444",
            "outputs": self.outputs,
            "resources": [self.resource_entry(resource, members) for resource, members
                          in groupby(ordered, key=lambda address: address[:-1])],
            "check_results": None,
        }, self.indented)

    def resource_entry(self, resource, members):
        mode, type_, name = mode_type_name(resource[-1])
        entry = {"module": printed(resource[:-1])} if resource[:-1] else {}
        entry.update(mode=mode, type=type_, name=name, provider=PROVIDERS[type_])
        entry["instances"] = [self.object_entry(address[-1], stored)
                              for address in members for stored in self.instances[address]]
        return entry

    def object_entry(self, key, stored):
        entry = {} if key is None else {"index_key": key}
        entry.update(stored)
        if self.dependencies[object_id(stored)]:
            entry["dependencies"] = self.dependencies[object_id(stored)]
        if "create_before_destroy" in entry:  # the one field that follows the dependencies
            entry["create_before_destroy"] = entry.pop("create_before_destroy")
        return entry


def stored_objects(document):
    return [stored for resource in document["resources"] for stored in resource["instances"]]
