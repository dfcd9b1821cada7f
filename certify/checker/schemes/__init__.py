"""Sample compression: scheme tables, and the two reasons why there can be none of some size."""
