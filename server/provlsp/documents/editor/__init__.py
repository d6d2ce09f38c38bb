"""What the editor shows and offers in a document."""
