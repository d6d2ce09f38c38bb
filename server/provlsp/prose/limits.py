"""Sizes past which a document is refused, each well above real use."""

#: Of one text file. Exports from Google Docs carry their images inside.
MAX_CHARACTERS = 32 * 2**20
MAX_DOCX_UNPACKED = 128 * 2**20
MAX_INCLUDE_DEPTH = 16
MAX_INCLUDED_FILES = 2000
