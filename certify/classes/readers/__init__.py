"""From files and Python objects to classes. What is doubtful is refused, with the option that settles it."""
