"""Evidence on disk, and what is known of a document."""
