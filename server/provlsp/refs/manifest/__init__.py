"""Reading refs.json."""
