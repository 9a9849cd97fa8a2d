# Three for a quorum.
nodes = 3
