"""Finite classes: the type, its readers, and the families and constructions."""
