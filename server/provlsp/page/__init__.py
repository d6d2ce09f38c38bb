"""From fetched bytes to the text that a reader sees. Pure."""
