"""Whether a paper exists, is cited rightly and still stands.

`lookup`, `asking`, `open_text` and `trial` use the network. The rest is pure and light, since `check` imports it.
"""
