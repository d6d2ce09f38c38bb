"""The one fetcher and its address guard."""
