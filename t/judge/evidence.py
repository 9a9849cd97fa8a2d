"""What a plan can show of a generated refactoring, worked out from its two sides."""

from refactoring import order_of

OWN_VALUES = {"named", "valued", "sized"}
DRIFT = "a setting differs"
ASTRAY = "a block is counted in another order"


def sides_of(before, after, block_id):
    """The old and the new group of that block."""
    return next(sides for sides in zip(before, after)
                if any(block.id == block_id for block in sides[0].blocks))


def related_to(group, block_id):
    """The block, and those that are linked to it by any chain."""
    related = {block_id}
    for _ in group.blocks:
        for block in group.blocks:
            if block.kind in ("linked", "ring") and {block.id, block.target} & related:
                related |= {block.id, block.target}
    return [block for block in group.blocks if block.id in related]


def out_of_step(old, new):
    """The ids of the blocks that either side counts in an order of their own."""
    return {block.id for group in (old, new) for block in group.blocks
            if group.place in ("root", "wrapped") and order_of(group, block) != group.members}


def output_tells(old, new, plans_again):
    """One plan shows whose an entry is by the new keys, or by objects that it keeps."""
    has_labels = new.repeat in ("each", "prefixed", "single")
    return old.place == "root" and (has_labels or new.place == "root" and (
        plans_again or (old.repeat, old.name) == (new.repeat, new.name)))


def evidence_for(before, after, block_id, plans_again):
    """What plans can know of the block's objects, or of those linked to them, besides
    addresses: "identity" (a name, text or output), "setting", or None."""
    old, new = sides_of(before, after, block_id)
    related = related_to(old, block_id)
    kinds = {block.kind for block in related}
    has_output = any(block.has_output for block in related)
    if kinds & {"named", "valued"} or has_output and output_tells(old, new, plans_again):
        return "identity"
    return "setting" if "sized" in kinds else None


def has_a_leader(before, after, block_id):
    """Whether a block with values of its own is counted in step with it."""
    old, new = sides_of(before, after, block_id)
    astray = out_of_step(old, new)
    return not astray & {block.id for block in related_to(old, block_id)} and any(
        block.kind in OWN_VALUES and block.id not in astray
        and (block.kind != "sized" or block.size == later.size)
        for block, later in zip(old.blocks, new.blocks))


def neighbours(group):
    """Each member with the one that it holds in a ring."""
    return set(zip(group.members, group.members[1:] + group.members[:1]))


def conflict_over(before, after, block_id):
    """What the plan holds against the block's true moves; or None."""
    old, new = sides_of(before, after, block_id)
    related = related_to(old, block_id)
    evidence = evidence_for(before, after, block_id, False)
    sizes = {block.id: block.size for block in new.blocks}
    had, has = set(old.members), set(new.members)
    astray = out_of_step(old, new)
    if evidence == "identity":
        own = next(block for block in related if block.id == block_id)
        if own.kind != "named" and neighbours(old) != neighbours(new) and any(
                block.kind == "ring" for block in related):
            return "a ring is reordered, so its links lead elsewhere"
        if own.kind in ("named", "valued"):
            return None
        has_only_an_output = not any(block.kind in ("named", "valued") for block in related)
        if own.size != sizes[own.id] and (own.kind == "sized" or has_only_an_output):
            return DRIFT
        return ASTRAY if astray & {block.id for block in related} else None
    if any(block.size != sizes[block.id] for block in related):
        return DRIFT
    if evidence and (had - has and has - had or had == has and old.members != new.members):
        return "the numbers may as well have changed"
    if not evidence and old.members != new.members:
        return "the index is in a list that changed"
    blanks = {block.size for block in related if block.kind == "blank"}
    if any(block.kind == "blank" and block.size in blanks
           and block.id not in {own.id for own in related}
           for group in after for block in group.blocks):
        return "a look-alike competes"
    return ASTRAY if astray else None
