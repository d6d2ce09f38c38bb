"""The models that can judge a statement against its passages. Only `verify` loads one."""
