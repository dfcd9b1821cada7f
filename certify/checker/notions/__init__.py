"""One module for each quantity, named after it, whose NOTION says what it means and what proves a bound."""
