"""Sizes past which input is refused, each well above real use."""

MAX_FILE_BYTES = 128 * 2**20
MAX_LINE_LENGTH = 1_000_000
MAX_NESTING = 100
MAX_SYNTAX_ERRORS = 50
