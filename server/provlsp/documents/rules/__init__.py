"""From a document and its stored sources to verdicts and findings. Nothing here fetches or writes."""
