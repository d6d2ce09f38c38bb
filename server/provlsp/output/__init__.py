"""The results of a check for programs, one module a format. Every front end may use them."""
