"""Searches on the one-inclusion graph: pseudo-cubes by peeling, and orientations by flows."""
