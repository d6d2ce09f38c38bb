"""What every layer shares: source text, findings, positioned JSON, safe reads and atomic writes."""
