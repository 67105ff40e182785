"""Fleet files: a name and a list of units, to use in any scenario."""
