"""Quantities that have the text of a definition, and beside it faster rules of their own."""
