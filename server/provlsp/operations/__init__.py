"""Each user action once, behind every front end."""
