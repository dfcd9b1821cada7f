"""Solvers and searches. None of them is trusted."""
