"""Each service's questions and the reading of its replies. Nothing here fetches."""
