import pytest

from provlsp.match.sentences import grow_to_sentences


def grown(text, words, minimum):
    start = text.index(words)
    return text[slice(*grow_to_sentences(text, (start, start + len(words)), minimum))]


@pytest.mark.parametrize(
    ("text", "words", "minimum", "passage"),
    [
        ("It rained. Dr. Lee paid $3.50, e.g. for tea. She left.", "paid", 10, "Dr. Lee paid $3.50, e.g. for tea."),
        ("It rained. She paid. She left. It cleared.", "paid", 15, "She paid. She left."),
        ("Heading\n\nIt rained. She paid.\n\nNext part.", "paid", 15, "It rained. She paid."),
        ("It rained. He said “go home.”[2] She left.", "said", 10, "He said “go home.”[2]"),
        ("It rained. A line that is\nwrapped goes on. She left.", "wrapped", 10, "A line that is\nwrapped goes on."),
        ("The count rose to 12. Nobody knew why it did.", "knew", 10, "Nobody knew why it did."),
        ("雨が降った。会議は東京で開かれた。皆が帰った。", "東京", 5, "会議は東京で開かれた。"),
        ("बारिश हुई। बैठक दिल्ली में हुई। सब गए।", "दिल्ली", 5, "बैठक दिल्ली में हुई।"),
        ("هل وصل؟ نعم وصل القطار. ثم غادر.", "القطار", 5, "نعم وصل القطار."),
        (
            "Er rief: „Geh.“ Es stieg laut Art. 5 auf 3 Mio. Euro. Ende.",
            "stieg",
            5,
            "Es stieg laut Art. 5 auf 3 Mio. Euro.",
        ),
        ("Il pleut. Il dit : « Partez. » Elle part.", "dit", 5, "Il dit : « Partez. »"),
        (
            "雨だ。彼は「行く。待て。」と述べたが、帰った。晴れた。",
            "帰った",
            5,
            "彼は「行く。待て。」と述べたが、帰った。",
        ),
        ('[{"id":1,"n":5},{"id":2,"n":7},{"id":3,"n":9}]', '"n":7', 5, '{"id":2,"n":7},'),
        ("Fäh\xadren fah\xadren. Es regnet.", "Fäh", 15, "Fäh\xadren fah\xadren. Es regnet."),
        ("Too short.", "short", 80, "Too short."),
    ],
)
def test_whole_sentences(text, words, minimum, passage):
    assert grown(text, words, minimum) == passage


def test_a_text_without_sentences_gives_a_bounded_passage():
    assert 80 <= len(grown("word " * 5000 + "needle " + "word " * 5000, "needle", 80)) < 100


def test_a_long_sentence_keeps_its_start():
    sentence = "It is not true that " + "the council, having heard the parties, " * 25 + "raised the tax."
    assert grown(f"It rained. {sentence} It cleared.", "raised", 80) == sentence


def test_a_long_thai_paragraph_is_cut_at_its_spaces():
    assert grown("ฝนตกหนัก " * 100 + "ค่าโดยสารไม่ขึ้น " + "ฝนตกหนัก " * 100, "โดยสาร", 5) == "ค่าโดยสารไม่ขึ้น"


def test_padding_does_not_count():
    assert grown("One." + " " * 5000 + "Two more. Three.", "One", 12).endswith("Two more.")
