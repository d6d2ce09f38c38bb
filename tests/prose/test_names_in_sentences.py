from provlsp.prose.sentences import sentences


def test_an_abbreviation_in_a_name_ends_no_sentence():
    wanted = [
        "It sold Hale Bros. Shipping to Quay Ltd.",
        "The buyer moved to Mt. Pleasant.",
        "So says Yahoo! Finance.",
        "Good!",
        "Ships sail.",
    ]
    text = " ".join(wanted)
    assert [text[start:end] for start, end in sentences(text, [])] == wanted
