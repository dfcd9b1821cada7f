"""Brute force, written from the definitions."""
