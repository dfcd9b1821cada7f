"""Each module turns one existence question into CNF and CP-SAT, and a model back into a witness."""
