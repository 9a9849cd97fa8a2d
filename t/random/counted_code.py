"""Random configurations that combine the ways in which people write count."""

import json
import re

WORDS = ["oak", "ash", "n10", "n2", "elm", "Fir", "yew 1", "bay", "box", "fig", "10.0.0.0/8"]
KINDS = ["strings", "untyped", "sorted", "numbers", "named", "pairs", "map"]
TYPES = {"strings": "list(string)", "sorted": "list(string)", "numbers": "list(number)",
         "named": "list(object({ name = string, size = number }))",
         "pairs": "list(object({ port = number, net = string }))", "map": "map(number)"}


def literal(value):
    if isinstance(value, dict):
        members = ", ".join(f"{json.dumps(key)} = {literal(part)}" for key, part in value.items())
        return f"{{ {members} }}" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    return json.dumps(value)


class Items:
    """The value of one list in one caller. Its literal, and that of its parallel, are unique."""

    def __init__(self, rng, shape, prefix, serial):
        self.shape, self.prefix = shape, prefix
        words = rng.sample(WORDS, rng.randint(3, 4))
        if shape.kind == "numbers":
            self.values = [serial * 1000 + number for number in rng.sample(range(99), len(words))]
            self.keys = list(map(str, self.values))
        elif shape.kind == "pairs":
            pairs = [(80, f"a{serial}"), (80, "b"), (22, "b"), (443, "c")][:len(words)]
            rng.shuffle(pairs)
            self.values = [{"port": port, "net": net} for port, net in pairs]
            self.keys = [f"{port}-{net}" for port, net in pairs]
        else:
            self.keys = self.values = words[:-1] + [f"last{serial}"]
        if shape.kind == "named":
            self.values = [{"name": key, "size": rng.randint(1, 2)} for key in self.keys]
        self.parallel = [f"ip-{serial}-{rng.randint(0, 1)}" for _ in words]
        # An item that another list's objects live in cannot leave alone.
        self.held = set()

    def spelled(self, gone=()):
        kept = [value for index, value in enumerate(self.values) if index not in gone]
        return literal({key: len(key) for key in kept} if self.shape.kind == "map" else kept)

    def without(self, gone):
        kept = [value for index, value in enumerate(self.parallel) if index not in gone]
        return [(self.spelled(), self.spelled(gone)), (literal(self.parallel), literal(kept))]

    def owns(self, address, index):
        key = re.escape(json.dumps(self.keys[index]))
        return re.match(rf"{re.escape(self.prefix)}\w+\.{self.shape.name}_\w+\[{key}\]", address)


class Shape:
    """One list, the blocks that count it, and the references to them."""

    def __init__(self, rng, name, is_local):
        self.rng, self.name, self.is_local = rng, name, is_local
        self.kind = rng.choice(KINDS)
        self.list = f"{'local' if is_local else 'var'}.{name}"
        self.has_number = self.kind in ("strings", "named") and not is_local and rng.random() < .3
        self.has_parallel = self.kind in ("strings", "named") and rng.random() < .4
        self.lines = []

    def pick(self, collection):
        return self.rng.choice([f"{collection}[count.index]",
                                f"element({collection}, count.index)"])

    def item(self):
        if self.kind == "map":
            return f"[{self.pick(f'keys({self.list})')}, {self.pick(f'values({self.list})')}]"
        if self.kind == "pairs":
            return f"[{self.pick(self.list)}.port, lookup({self.pick(self.list)}, \"net\")]"
        if self.kind == "named":
            return self.rng.choice([f"{self.list}.*.name[count.index]", self.pick(self.list),
                                    f"element({self.list}[*].size, count.index)"])
        return self.pick(f"sort({self.list})" if self.kind == "sorted" else self.list)

    def count(self, leader):
        lengths = [f"length({self.list})", f"local.{self.name}_count"]
        if leader:
            lengths += [f"length({leader})", f"length({leader}[*].id)"]
        length = self.rng.choice(lengths)
        if self.has_number and not leader:
            length = f"var.{self.name}_n"
        return self.rng.choice([length, length, f"var.on ? {length} : 0", f"{length} * local.flag",
                                f"!var.on || {length} == 0 ? 0 : {length}"])

    def position(self, other):
        choices = ["100 + count.index", '"web-${count.index + 1}"', "count.index % 2 == 0",
                   f'cidrsubnet("10.0.0.0/8", 8, count.index + length({self.list}))',
                   f"count.index * length({self.list})", "element(var.colours, count.index)"]
        if self.has_parallel:
            choices += [f"var.{self.name}_ips[count.index]"] * 4
        if other:
            choices += [f"element(terraform_data.{other.name}_a[*].id, count.index)"] * 3
        return self.rng.choice(choices)

    def instance(self, block):
        return self.rng.choice([f"{block}[count.index].id", f"{block}.*.id[count.index]",
                                f"element({block}[*].id, count.index)",
                                f'element(concat({block}.*.id, [""]), count.index)'])

    def add_block(self, letter, count, values):
        name = f"{self.name}_{letter}"
        if letter == "c" and self.rng.random() < .5:
            self.lines += [f'module "{name}" {{', 'source = "PART"', f"count = {count}",
                           f"value = [{', '.join(values)}]", "}", ""]
            block = f"module.{name}"
        else:
            self.lines += [f'resource "terraform_data" "{name}" {{', f"count = {count}", "",
                           f"triggers_replace = [{', '.join(values)}]", "}", ""]
            block = f"terraform_data.{name}"
        references = [f"{block}[*].id", f'try({block}[0].id, "none")', f"length({block})",
                      f'join(",", {block}.*.id)', f"toset({block}[*].id)",
                      f'[for i, x in {block} : "${{i}} ${{x.id}}"]', f"[for x in {block} : x.id]",
                      f'element(concat({block}.*.id, [""]), 0)']
        for index in range(self.rng.randint(0, 3)):
            self.lines += [f'output "{name}{index}" {{', f"value = {self.rng.choice(references)}",
                           "}", ""]

    def code(self, other):
        leader = f"terraform_data.{self.name}_a"
        self.lines = ["locals {", f"{self.name}_count = length({self.list})", "}", ""]
        values = [self.item()] + [self.position(other) for _ in range(self.rng.randint(0, 2))]
        self.add_block("a", self.count(None), values)
        for letter in "bc"[:self.rng.randint(0, 2)]:
            self.add_block(letter, self.count(leader), [self.instance(leader)] + self.rng.sample(
                [self.item(), self.position(other)], self.rng.randint(0, 2)))
        return "\n".join(self.lines)


class Configuration:
    """One or two lists, in the root or in a module that is called once or twice."""

    def __init__(self, rng):
        self.rng = rng
        self.calls = rng.choice([[], [], ["one"], ["one", "two"]])
        self.shapes = [Shape(rng, name, not self.calls and rng.random() < .3)
                       for name in ["zones", "hosts"][:rng.randint(1, 2)]]
        self.lists = []
        for prefix in [f"module.{call}." for call in self.calls] or [""]:
            self.lists += [Items(rng, shape, prefix, len(self.lists) + index + 1)
                           for index, shape in enumerate(self.shapes)]

    def inputs(self, items):
        shape = items.shape
        yield shape.name, TYPES.get(shape.kind), items.spelled()
        if shape.has_number:
            yield f"{shape.name}_n", "number", str(len(items.values))
        if shape.has_parallel:
            yield f"{shape.name}_ips", "list(string)", literal(items.parallel)

    def module_code(self):
        code = ['variable "on" {\ndefault = true\n}\n',
                'variable "colours" {\ndefault = ["red", "blue"]\n}\n',
                "locals {\nflag = var.on ? 1 : 0\n}\n"]
        for shape in self.shapes:
            code.append(shape.code(self.shapes[0] if shape is not self.shapes[0] else None))
        if len(code) > 4 and "terraform_data.zones_a" in code[-1]:
            for zones, hosts in zip(self.lists[::2], self.lists[1::2]):
                order = sorted(zones.keys) if zones.shape.kind in ("map", "sorted") else zones.keys
                zones.held = {zones.keys.index(key) for key in order[:len(hosts.keys)]}
        return "\n".join(code).replace("PART", "../part" if self.calls else "./part")

    def files(self):
        root, inner, settings = [], [], []
        arguments = {call: [] for call in self.calls}
        for items in self.lists:
            call = items.prefix.split(".")[1] if self.calls else None
            for name, kind, value in self.inputs(items):
                kind = f"type = {kind}\n" if kind else ""
                outer = f"{call}_{name}" if call else name
                way = self.rng.choice(["default", "tfvars", "call" if call else "default"])
                if call == (self.calls or [None])[0] and call:
                    inner.append(f'variable "{name}" {{\n{kind}}}\n')
                if call:
                    arguments[call].append(f"{name} = {value if way == 'call' else f'var.{outer}'}")
                if items.shape.is_local and name == items.shape.name:
                    root.append(f"locals {{\n{name} = {value}\n}}\n")
                elif way == "default":
                    root.append(f'variable "{outer}" {{\n{kind}default = {value}\n}}\n')
                elif way == "tfvars":
                    root.append(f'variable "{outer}" {{\n{kind}}}\n')
                    settings.append(f"{outer} = {value}\n")
        for call, lines in arguments.items():
            root.append("\n".join([f'module "{call}" {{', 'source = "./site"', *lines, "}\n"]))
            root.append(f'output "{call}" {{\nvalue = module.{call}\n}}\n')
        (inner if self.calls else root).append(self.module_code())
        files = {"main.tf": "\n".join(root), "terraform.tfvars": "".join(settings),
                 "site/main.tf": "\n".join(inner),
                 "part/main.tf": 'variable "value" {}\n\nresource "terraform_data" "part" {\n'
                                 'triggers_replace = var.value\n}\n\n'
                                 'output "id" {\nvalue = terraform_data.part.id\n}\n'}
        return {name: text for name, text in files.items() if text}
