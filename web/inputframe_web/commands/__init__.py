"""The implementations of the subcommands, whose options are declared in the `cli` module."""
