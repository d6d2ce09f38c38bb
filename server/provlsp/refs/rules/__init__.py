"""The rules for manifests, records and embeds."""
