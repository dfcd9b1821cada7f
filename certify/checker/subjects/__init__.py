"""One module for each value of a certificate's "about" field, whose `check` validates that kind."""
