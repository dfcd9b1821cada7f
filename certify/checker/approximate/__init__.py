"""Rules for the approximate dimensions, where a larger witness may make more mistakes."""
