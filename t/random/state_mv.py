"""Turns moves that act at once into steps that `state mv` can take one by one."""

from addresses import is_module, is_whole, last_label, within
from model import Move, destination
from random_moves import family


def by_module_instance(move, state):
    """`state mv` cannot name a whole module call."""
    if not (is_whole(move.source) and is_module(last_label(move.source))):
        return [move]
    instances = dict.fromkeys(address[:len(move.source) + 1]
                              for address in state.instances if within(address, move.source))
    return [Move(instance, move.carry(instance)) for instance in instances]


def spare_for(place, number):
    label = f"{family(place)}.spare{number}"
    return (label,) if is_whole(place) else (label, 0)


def sequential_steps(moves, state):
    outer = [move for move in moves
             if not any(within(move.source, other.source) for other in moves if other != move)]
    waiting = [step for move in outer for step in by_module_instance(move, state)]
    steps = []
    while waiting:
        taken = {move.source for move in waiting}
        ready = [move for move in waiting if move.target not in taken]
        if ready:
            steps.append(ready[0])
            waiting.remove(ready[0])
        else:  # only cycles are left
            source, target = waiting.pop()
            spare = spare_for(source, len(steps))
            steps.append(Move(source, spare))
            waiting.append(Move(spare, target))
    # A rename inside a module comes last, from wherever the module has taken its source.
    return steps + [Move(destination(move.source, outer), move.target)
                    for move in moves if move not in outer]
