"""The released reader of Markdown is a wrapper round the reader of documents."""

from importlib import import_module

A = "https://a.example/x"
TEXT = f'It says "the ferry ran all winter".[^n] Not `"this one in code"`, doi:10.1234/a.\n\n> Nobody came.\n> — [Oake]({A})\n\n[^n]: {A}\n'


def test_passages_dois_and_quotations():
    markdown, citations = (import_module(f"provlsp.refs.draft_{name}") for name in ("markdown", "citations"))
    first, quote, _ = passages = markdown.read_passages(TEXT)
    assert first.text == 'It says "the ferry ran all winter". Not "this one in code", doi:10.1234/a.'
    assert (first.links, markdown.MASK * 18 in first.prose) == ([(35, 35, A)], True)
    assert (quote.text, quote.is_block_quote) == ("Nobody came.\n— Oake", True)
    assert list(citations.find_dois(first)) == ["10.1234/a"]
    assert list(citations.find_quotations(passages)) == [("the ferry ran all winter", A), ("Nobody came.", A)]
