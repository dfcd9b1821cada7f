"""One module for each command. They only parse, call and print."""
