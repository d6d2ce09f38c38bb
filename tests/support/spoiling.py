"""A hypothesis strategy that edits a good file as careless typing and pasting do."""

from hypothesis import strategies as st

SCRAPS = [
    *"|\\`*_<>[](){}\"',:#-0 \t\n\r\f\u2028\xa0\u200b\ufeff😀é",
    *[
        "\r\n",
        "\n\n",
        "\n  ",
        "```\n",
        "<!--",
        "-->",
        "> ",
        "**",
        "\\|",
        "| |",
        "CLAIM-",
        "Claim ID",
        "Verified",
        "Unknown",
    ],
    *["\nexcerpt: |\n", "\nexcerpt:", "\nurl: ", "\nsnapshot: ", "+00:00", "all claims verified", "null", "//"],
]


@st.composite
def spoilt(draw, text):
    for _ in range(draw(st.integers(0, 5))):
        # Slips gather at the edges of cells, values and lines.
        edges = [at + step for at, char in enumerate(text) if char in "|\n:,{" for step in (-1, 0, 1, 2)]
        start = max(draw(st.sampled_from(edges or [0]) | st.integers(0, len(text))), 0)
        length = draw(st.sampled_from([0, 0, 0, 1, 2, 9, 80]))
        text = text[:start] + draw(st.sampled_from(["", *SCRAPS])) + text[start + length :]
    return text
