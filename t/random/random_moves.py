"""Random sets of moves: valid ones, and ones with a single fault.

A place is anything that can move: an instance, a whole resource, a module
instance or a whole module call. Each refactoring proposes a group of moves
between places, and the group is kept if it fits the state and the other groups.
"""

from itertools import combinations

from addresses import is_module, is_whole, last_label, overlap, within
from model import Move
from random_states import NAMES
from random_values import distinct_keys, random_key

NEW_NAMES = NAMES + ["new", "z"]


def places_in(state):
    prefixes = dict.fromkeys(address[:length] for address in state.instances
                             for length in range(1, len(address) + 1))
    # A name without a key means the un-keyed instance if there is one, as in `state mv`.
    return [place for place in prefixes if not (is_whole(place) and (*place, None) in prefixes)]


def family(place):
    """Moves stay within a family: modules, or resources of one mode and type."""
    return last_label(place).rpartition(".")[0]


def peers(rng, places, first, most):
    """The first place and some others that could stand where it does."""
    others = [place for place in places if place != first
              and family(place) == family(first) and is_whole(place) == is_whole(first)]
    return [first, *rng.sample(others, min(len(others), rng.randint(1, most - 1)))]


def parent(place):
    return place[:-1] if is_whole(place) else place[:-2]


def members(places, instance):
    return [place for place in places if place[:-1] == instance[:-1]]


def new_whole(rng, places, old):
    """A resource or call for the old place to go to: beside it, or in or out of a module."""
    modules = [place for place in places if not is_whole(place) and is_module(last_label(place))]
    new_module = (*parent(old), "module." + rng.choice(NEW_NAMES), random_key(rng))
    home = rng.choice([parent(old), parent(old), (), new_module, rng.choice(modules or [()])])
    return (*home, rng.choice([last_label(old), f"{family(old)}.{rng.choice(NEW_NAMES)}"]))


def new_place(rng, places, old):
    whole = new_whole(rng, places, old)
    return whole if is_whole(old) else (*whole, rng.choice([old[-1], random_key(rng)]))


def rename(rng, places, place):
    return [Move(place, new_place(rng, places, place))]


def swap_or_cycle(rng, places, place):
    ring = peers(rng, places, place, most=4)
    return list(map(Move, ring, ring[1:] + ring[:1]))


def chain(rng, places, place):
    line = peers(rng, places, place, most=3)
    return list(map(Move, line, line[1:] + [new_place(rng, places, place)]))


def shift(rng, places, instance):
    counted = [place for place in members(places, instance) if isinstance(place[-1], int)]
    step = rng.choice([-1, 1]) if all(place[-1] for place in counted) else 1
    return [Move(place, (*place[:-1], place[-1] + step)) for place in counted]


def rekey(rng, places, instance):
    old = members(places, instance)
    keys = distinct_keys(rng, len(old))
    return [Move(place, (*place[:-1], key)) for place, key in zip(old, keys)]


def merge(rng, places, instance):
    old = peers(rng, places, instance, most=4)
    whole = rng.choice([instance[:-1], new_whole(rng, places, instance)])
    return [Move(place, (*whole, key)) for place, key in zip(old, distinct_keys(rng, len(old)))]


def split(rng, places, instance):
    return [Move(place, (*new_whole(rng, places, place), None))
            for place in members(places, instance)]


def random_group(rng, places):
    # Choosing the sort of place first keeps the many instances from crowding out the modules.
    whole, module = rng.random() < 0.3, rng.random() < 0.35
    of_that_sort = [place for place in places
                    if (is_whole(place), is_module(last_label(place))) == (whole, module)]
    place = rng.choice(of_that_sort or places)
    refactorings = [rename, rename, swap_or_cycle, chain]
    if not is_whole(place):
        refactorings += [shift, rekey, merge, split]
    group = rng.choice(refactorings)(rng, places, place)
    return [move for move in group if move.source != move.target]


def ends(moves):
    return [place for move in moves for place in move]


def fits(group, accepted, state):
    sources = [move.source for move in group]
    targets = [move.target for move in group]
    nested = any(one != other and overlap(one, other)
                 for one, other in combinations(ends(group), 2))
    occupied = any(within(address, target) for target in targets if target not in sources
                   for address in state.instances)
    entangled = any(overlap(one, other) for one in ends(group) for other in ends(accepted))
    return len(set(targets)) == len(targets) and not (nested or occupied or entangled)


def inner_renames(rng, state, moves):
    """Perhaps one rename inside a module that is moving, to see the two compose."""
    inside = [(address, move) for move in moves if is_module(last_label(move.source))
              for address in state.instances if within(address, move.source)]
    if not inside or rng.random() < 0.7:
        return []
    address, move = rng.choice(inside)
    return [Move(address, (*move.carry(address)[:-2], family(address) + ".inner", address[-1]))]


def random_moves(rng, state, most_groups):
    """A valid set, never empty, in no particular order."""
    places = places_in(state)
    moves = []
    wanted = rng.randint(1, most_groups)
    while not moves:
        for _ in range(wanted):
            group = random_group(rng, places)
            if fits(group, moves, state):
                moves += group
    moves += inner_renames(rng, state, moves)
    rng.shuffle(moves)
    return moves


def faulty_sets(rng, state, moves):
    """Yield (name of the fault, moves, the contested address), hiding each among valid moves."""
    instances = list(state.instances)
    pair = []
    while len(pair) < 2:
        pair = peers(rng, instances, rng.choice(instances), most=2)
    one, other = pair
    free = (*parent(one), family(one) + ".contested", random_key(rng))
    # Only a set that leaves the pair alone is sure to stay valid around the fault.
    valid = [] if any(overlap(place, end) for place in pair for end in ends(moves)) else moves
    yield "two sources for one target", [Move(one, free), *valid, Move(other, free)], free
    yield "an occupied target", [*valid, Move(one, other)], other
