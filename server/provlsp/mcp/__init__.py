"""The Model Context Protocol server: the operations as tools for an agent."""
