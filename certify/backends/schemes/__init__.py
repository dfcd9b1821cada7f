"""Ways to find a compression scheme, or a count that rules one out. Failing to find one proves nothing."""
