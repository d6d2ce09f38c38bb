"""The route of a real browser, for a page that a script builds. The browser has no network: the fetcher serves it."""
