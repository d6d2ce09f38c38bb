"""Reference manifests, their providers, records and embeds."""
