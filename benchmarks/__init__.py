"""Timings of the product beside plain baselines. Run `python -m benchmarks --help` in the checkout."""
