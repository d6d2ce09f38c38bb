"""The editor's side of each operation: its parameters from a command's arguments, and its result as an `Outcome`."""
