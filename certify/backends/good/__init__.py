"""Searches over eps-good distributions and sets, which write the proofs that the checker replays."""
