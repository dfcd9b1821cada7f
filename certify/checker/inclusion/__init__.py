"""Rules about neighbours: words that differ at one point and nowhere else. Pseudo-cubes and orientations."""
