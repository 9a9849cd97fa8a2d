"""Makes up a refactoring: two configurations, and which object becomes which.

A *group* is a list of members, such as servers, and the blocks that have one object for
each member. Each side lays a group out in its own way.
"""

import json
from dataclasses import dataclass, field, replace

WORDS = ("alder birch cedar elm fir hazel juniper larch maple oak pine rowan spruce "
         "willow yew aspen beech cherry linden poplar").split()


@dataclass(frozen=True)
class Block:
    """`kind` is named, valued, sized, blank, linked or ring."""

    id: str
    name: str
    kind: str
    target: str = ""  # the block whose id it holds
    size: int = 10
    order: tuple = ()  # if it is counted over a list of its own
    has_output: bool = False


@dataclass(frozen=True)
class Group:
    """`repeat` is count, each, prefixed, positions or single; `place` is root, wrapped,
    member (a module instance for each) or nested (the same, inside another module)."""

    id: str
    name: str
    members: tuple
    blocks: tuple
    repeat: str
    place: str


@dataclass
class Side:
    files: dict = field(default_factory=lambda: {"main.tf": ""})
    addresses: dict = field(default_factory=dict)  # by (block id, member)


def order_of(group, block):
    return block.order if block.order and group.repeat == "count" else group.members


def key_of(group, members, member):
    position = members.index(member)
    return {"count": f"[{position}]", "each": f'["{member}"]', "positions": f'["{position}"]',
            "prefixed": f'["app-{member}"]', "single": f"_{member}"}[group.repeat]


def repetitions(group, members, source):
    """For each block to write: the end of its name, its count or for_each, and its member."""
    if group.repeat == "single":
        return [(f"_{member}", "", json.dumps(member)) for member in members]
    return [{
        "count": ("", f"count = length({source})", f"{source}[count.index]"),
        "each": ("", f"for_each = toset({source})", "each.key"),
        "prefixed": ("", f'for_each = {{ for m in {source} : "app-${{m}}" => m }}', "each.value"),
        "positions": ("", f"for_each = {{ for i, m in {source} : i => m }}", "each.value"),
    }[group.repeat]]


def instance_for(group, block, target, member, suffix):
    """How a block's expression picks the instance of `target` that is its own, or the next."""
    name, source = f"terraform_data.{target.name}", f"local.{group.id}"
    if group.place in ("member", "nested"):
        return name
    if group.repeat == "single":
        position = group.members.index(suffix[1:]) + (block.kind == "ring")
        return f"{name}_{group.members[position % len(group.members)]}"
    if group.repeat != "count":
        return f"{name}[{source}_next[each.key]]" if block.kind == "ring" else f"{name}[each.key]"
    if block.kind == "ring":
        return f"{name}[(count.index + 1) % length({source})]"
    if order_of(group, block) == order_of(group, target):
        return f"{name}[count.index]"
    return f"{name}[index({source_of(group, target)}, {member})]"


def source_of(group, block):
    return f"local.{group.id}" if order_of(group, block) == group.members else f"local.{block.id}"


def resource(group, block, suffix, repetition, member):
    if block.kind == "named":
        value = f'{{ name = "{block.id}-${{{member}}}", size = {block.size} }}'
    elif block.kind == "valued":
        value = f'{{ purpose = "{block.id} for ${{{member}}}", size = {block.size} }}'
    elif block.kind == "sized":
        value = f"{{ {block.id}_size = index({json.dumps(WORDS)}, {member}) + {block.size} }}"
    elif block.kind == "blank":
        value = f"{{ length = {block.size} }}"
    else:
        target = next(other for other in group.blocks if other.id == block.target)
        value = (f"{{ of = {instance_for(group, block, target, member, suffix)}.id, "
                 f"size = {block.size} }}")
    return (f'resource "terraform_data" "{block.name}{suffix}" {{\n'
            f"  {repetition}\n  input = {value}\n}}\n")


def local_values(group):
    members = group.members
    keys = [key_of(replace(group, repeat="each") if group.repeat in ("count", "single") else group,
                   members, member)[2:-2] for member in members]
    values = {group.id: members, f"{group.id}_next": dict(zip(keys, keys[1:] + keys[:1])),
              **{block.id: block.order for block in group.blocks if block.order}}
    return "".join(f"locals {{ {name} = {json.dumps(value)} }}\n" for name, value in values.items())


def write_blocks(side, group, path, prefix):
    side.files[path] = side.files.get(path, "") + local_values(group)
    for block in group.blocks:
        members = order_of(group, block)
        for parts in repetitions(group, members, source_of(group, block)):
            side.files[path] += resource(group, block, *parts)
        own = {member: f"terraform_data.{block.name}{key_of(group, members, member)}"
               for member in members}
        side.addresses.update({(block.id, member): prefix + own[member] for member in members})
        if block.has_output:
            entries = ", ".join(f"{member} = {own[member]}.id" for member in sorted(members))
            side.files[path] += f'output "{block.id}" {{ value = {{ {entries} }} }}\n'


def write_member_modules(side, group, path, prefix):
    source = f"{'..' if prefix else '.'}/{group.id}_member"
    side.files[path] = side.files.get(path, "") + local_values(group) + "".join(
        f'module "{group.name}{suffix}" {{\n  source = "{source}"\n'
        f"  {repetition}\n  member = {member}\n}}\n"
        for suffix, repetition, member in repetitions(group, group.members, f"local.{group.id}"))
    side.files[f"{group.id}_member/main.tf"] = 'variable "member" {}\n' + "".join(
        resource(group, block, "", "", "var.member") for block in group.blocks)
    for member in group.members:
        module = f"{prefix}module.{group.name}{key_of(group, group.members, member)}"
        side.addresses.update({(block.id, member): f"{module}.terraform_data.{block.name}"
                               for block in group.blocks})


def write_side(groups):
    side = Side()
    for group in groups:
        path, prefix = "main.tf", ""
        if group.place in ("wrapped", "nested"):
            path, prefix = f"{group.id}/main.tf", f"module.{group.name}_all."
            side.files["main.tf"] += f'module "{group.name}_all" {{ source = "./{group.id}" }}\n'
        write = write_member_modules if group.place in ("member", "nested") else write_blocks
        write(side, group, path, prefix)
    return side


def random_blocks(rng, group_id, members):
    blocks = [Block(f"{group_id}b0", f"{group_id}_main",
                    rng.choice(["named"] * 5 + ["valued", "valued", "sized", "blank"]))]
    for number in range(1, rng.randint(1, 4)):
        kind = rng.choice(["linked"] * 4 + ["blank", "blank", "named", "sized", "ring"])
        order = tuple(rng.sample(members, len(members))) if rng.random() < 0.2 else ()
        blocks.append(Block(f"{group_id}b{number}", f"{group_id}_part{number}", kind,
                            blocks[0].id if kind == "ring" else rng.choice(blocks).id,
                            size=rng.choice([10, 10, 20]), order=() if kind == "ring" else order,
                            has_output=rng.random() < 0.15))
    return tuple(blocks)


def without_rings(group):
    return replace(group, blocks=tuple(
        replace(block, kind="linked") if block.kind == "ring" else block for block in group.blocks))


def changed_members(rng, members, spare):
    members = list(members)
    how = rng.choice(["drop", "insert", "reorder", "swap"])
    if how in ("drop", "swap") and len(members) > 1:
        members.pop(rng.randrange(len(members)))
    if how in ("insert", "swap"):
        members.insert(rng.randint(0, len(members)), spare)
    if how == "reorder":
        rng.shuffle(members)
    return tuple(members)


def refactored(rng, group, spare):
    """One or two changes. A follower's own order lasts only while the members do."""
    for change in rng.sample(["repeat"] * 3 + ["place", "rename", "members", "members", "drift"],
                             rng.randint(1, 2)):
        blocks = group.blocks
        if change == "repeat":
            group = replace(group, repeat=rng.choice(["each"] * 4 + ["prefixed", "single"]))
        elif change == "place":
            group = replace(group, place=rng.choice(["root", "wrapped", "member", "nested"]))
        elif change == "rename":
            group = replace(group, name=group.name + "x", blocks=tuple(
                replace(b, name=b.name + "x") if rng.random() < 0.6 else b for b in blocks))
        elif change == "drift":
            group = replace(group, blocks=tuple(
                replace(b, size=b.size + 100) if rng.random() < 0.5 else b for b in blocks))
        else:
            members = changed_members(rng, group.members, spare.pop())
            group = replace(group, members=members, blocks=tuple(
                replace(b, order=b.order and tuple(
                    [m for m in b.order if m in members]
                    + [m for m in members if m not in b.order]))
                for b in blocks))
    return group


def random_groups(rng):
    """The groups before and after. Some blocks are really removed, beside look-alikes."""
    before, after = [], []
    for number in range(rng.randint(1, 3)):
        words = rng.sample(WORDS, 8)
        members, name = tuple(words[:rng.randint(1, 5)]), f"g{number}"
        old = Group(name, name, members, random_blocks(rng, name, members),
                    rng.choice(["count"] * 5 + ["each", "each", "positions", "single"]),
                    rng.choice(["root"] * 4 + ["wrapped", "member", "nested"]))
        new = refactored(rng, old, words[5:])
        if set(old.members) != set(new.members) or {old.place, new.place} & {"member", "nested"}:
            old, new = without_rings(old), without_rings(new)
        before.append(old)
        after.append(new)
    if rng.random() < 0.3:
        kind = rng.choice(["blank", "named"])
        for groups, name in (before, "retired"), (after, "added"):
            blocks = (Block(f"{name}b0", f"{name}_secret", "blank"),
                      Block(f"{name}b1", f"{name}_store", kind if kind == "named" else "linked",
                            f"{name}b0"))
            groups.append(Group(name, name, (rng.choice(WORDS),), blocks, "single", "root"))
    return before, after
