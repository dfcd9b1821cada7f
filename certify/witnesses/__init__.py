"""The objects that certificates exhibit, as a researcher meets them in Python and in pictures."""
