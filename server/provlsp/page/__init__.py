"""From fetched bytes to the text that a reader sees. It reads no file and fetches nothing."""
