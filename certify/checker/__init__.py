"""The trusted part: the standard library and numpy, and nothing from the rest of the product."""
