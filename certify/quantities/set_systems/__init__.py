"""Solvers for the definitions that have rules of their own."""
