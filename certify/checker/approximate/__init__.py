"""Rules for the approximate dimensions, which allow a fraction of mistakes and so are not monotone in their size."""
