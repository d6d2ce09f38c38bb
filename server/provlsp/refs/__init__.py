"""Reference manifests, their providers, records and embeds."""

# Here, since every check looks for it and few need more of this package.
MANIFEST = "refs.json"
