import pytest

from provlsp.match.ladder import compare_embed, contains, equals, find_excerpt, occurrences
from provlsp.match.prepared import SearchText
from provlsp.match.result import NOTE_CASE, NOTE_FOOTNOTES, NOTE_HYPHENATION, NOTE_SUPERSCRIPT, diff_line, diff_pieces

FERRY = (
    "The harbour board met on a wet Monday and agreed that the old ferry is not fit to carry 340 passengers in winter."
)


def find(source, excerpt):
    return find_excerpt(SearchText(source), excerpt)


@pytest.mark.parametrize(
    ("source", "excerpt"),
    [
        ("It was Maria's boat", "was Maria"),
        ("chez l’homme moderne", "homme moderne"),
        ("the 1990–1995 plan", "1995 plan"),
        ("the 1990–1995 plan", "the 1990"),
        ("up 15% or so", "up 15"),
        ("He paid 40. Then he left", "paid 40."),
        ("in 2019 500 came", "500 came"),
        ("12\t500 came", "500 came"),
        ("115% then 15% later", "15%"),
        ("a well-known man", "a well-\nknown man"),
        ("it fell to –4 at night", "-4 at night"),
        ("he paused — then spoke", "He paused —"),
        ("he paused — then spoke", "- then spoke"),
        ("she said ‘in 2019’ twice", 'said "in 2019" twice'),
        ("今日は東京で会議が開かれた。", "東京で会\n議が開か"),
        (
            "今日は東京で大きな会議が開かれ、2018年の計画について長い時間をかけて話し合われた。",
            "今日は東京で大きな会議が開かれ、20\n18年の計画について長い時間をかけて話し合われた。",
        ),
        ("ฝนตกหนักทั้งวัน", "ตกหนัก\nทั้งวัน"),
        ("오늘 서울에서 회의가 열렸다", "서울에서\n회의가"),
        ("आज दिल्ली में बारिश हुई", "दिल्ली में  बारिश"),
        ("הוא \u200fקנה\u200e 3 ספרים", "קנה 3 ספרים"),
        ("南非总统说", "总统说"),
        ("so 10 − 5 is left", "5 is left"),
        ("in 2019，200人来了", "200人来了"),
        ("on 12/05/2019 we sailed", "2019 we sailed"),
        ("3〜5日", "3～5日"),
        ("▲5月12日，渡轮到港", "5月12日，渡轮到港"),
        ("ירדה ל-5 מעלות", "5 מעלות"),
        ("de 5€-10€ par jour", "10€ par jour"),
        ("boards 10″-12″ wide", "12″ wide"),
        ("ılık bir gün", "ILIK BİR"),
        ("Wait... what did he say", "Wait… what did"),
        (
            "see https://example.org/a/very/long/path/to/the/report.html now",
            "https://example.org/a/very/lo\nng/path/to/the/report.html",
        ),
    ],
)
def test_found(source, excerpt):
    assert find(source, excerpt).passed


@pytest.mark.parametrize(
    ("source", "excerpt", "cuts"),
    [
        ("a rise of 240%", "40%", "240"),
        ("a ratio of 6.75", "ratio of 6.7", "6.75"),
        ("a ratio of 6.75", "ratio of 6", "6.75"),
        ("a ratio of 6.75", "ratio of 6.", "6.75"),
        ("a ratio of .75 now", "75 now", ".75"),
        ("some 2,000,000 fish", "some 2,000", "2,000,000"),
        ("some 2,000,000 fish", "000 fish", "2,000,000"),
        ("some 12 500 fish", "500 fish", "12 500"),
        ("some 12\xa0500 fish", "some 12", "12\xa0500"),
        ("it was −8 outside", "8 outside", "−8"),
        ("a balance of -$80 today", "$80 today", "-$80"),
        ("add 1/2 cup", "2 cup", "1/2"),
        ("a risk of 3·5 in all", "5 in all", "3·5"),
        ("a risk of 3·5 in all", "a risk of 3", "3·5"),
        ("with r = −\u20090.4 in all", "0.4 in all", "−"),
        ("１，２００円", "２００円", "１，２００"),
        ("a scale of 1:25000", "25000", "1:25000"),
        ("add 1 1/2 cups", "1/2 cups", "1 1/2"),
        ("add 1 ½ cups", "add 1", "1 ½"),
        ("about 10².⁵ cells", "about 10²", "10².⁵"),
        ("เรือไม่ปลอดภัย", "ปลอดภัย", "word"),
        ("add 1½ cups", "add 1", "1½"),
        ("about 10⁶ cells", "about 10", "10⁶"),
        ("about 2e-6 cells", "about 2", "2e-6"),
        ("气温为-3度", "3度", "-3"),
        ("约3万人", "约3", "3万"),
        ("共二十五人", "十五人", "二十五"),
        ("عام ٢٠١٩ كان", "١٩ كان", "٢٠١٩"),
        ("an unsafe pier", "safe pier", "unsafe"),
        ("an un\xadsafe pier", "safe pier", "unsafe"),
        ("an un\u200bsafe pier", "safe pier", "unsafe"),
        ("an un-\nsafe pier", "safe pier", "un-safe"),
        ("a non-toxic paint", "toxic paint", "non-toxic"),
        ("it is sugar-free", "it is sugar", "sugar-free"),
        ("twenty-five boats", "five boats", "twenty-five"),
        ("we can’t sail", "we can", "can’t"),
        ("il n'est plus là", "est plus là", "n'est"),
        ("это неправда", "правда", "неправда"),
        ("a cafe\u0301 here", "a cafe", "cafe\u0301"),
        ("a café here", "a cafe", None),
        ("한국", "하", None),
        ("这很不安全", "安全", "不安全"),
        ("a 5km walk", "a 5", "5km"),
        ("from 3-5 knots", "-5 knots", "minus"),
        ("ירדה ל-5 מעלות", "-5 מעלות", "minus"),
        ("it read “-5 degrees” at noon", "5 degrees", "-5"),
        ("il fait\u202f-5 degrés", "5 degrés", "-5"),
        ("from 2→-5 degrees", "5 degrees", "-5"),
        ("อุณหภูมิ-5 องศา", "5 องศา", "-5"),
        ("利益は▲500億円だった", "500億円だった", "▲5"),
        ("気温はマイナス5度", "5度", "マイナス5"),
        ("百分之三点五的人", "五的人", "三点五"),
        ("약 3만 5000명이 왔다", "5000명이 왔다", "3만 5"),
        ("حضر ١٢،٥٠٠ شخص", "٥٠٠ شخص", "٢،٥٠٠"),
        ("यह दवा असुरक्षित है", "सुरक्षित है", "word"),
        ("그것은 불가능하다", "가능하다", "불가능"),
        ("این کار ناممکن است", "ممکن است", "ناممکن"),
    ],
)
def test_a_cut_is_refused(source, excerpt, cuts):
    result = find(source, excerpt)
    assert not result.passed
    assert cuts is None or cuts in result.reason


@pytest.mark.parametrize(
    ("source", "excerpt"),
    [
        ("it is nowhere to be seen", "it is now\nhere to be seen"),
        ("it is now\nhere to be seen", "it is nowhere to be seen"),
        ("pier 1\n5 boats", "pier 15 boats"),
        ("pages 10-\n12 only", "pages 1012 only"),
        ("a drop of 4 degrees", "a drop of -4 degrees"),
        ("a drop of 4 degrees", "-4 degrees"),
        ("a 5' plank", 'a 5" plank'),
        ("take a[3] from it", "take a from it"),
        ("as was shown.[3] Then", "as was shown.[4] Then"),
        ("an area of 10² m", "an area of 102 m"),
        ("an area of 102 m", "an area of 10² m"),
        ("an area of 5 m² in all", "an area of 5 m in all"),
        ("a rate of 10⁻³ a day", "a rate of 10-3 a day"),
        ("the ferry", "the ferry sank"),
        ("he paid 15 crowns", "he paid \u202e15\u202c crowns"),
        ("bu sınır değil", "bu sinir değil"),
    ],
)
def test_a_changed_meaning_is_not_found(source, excerpt):
    assert not find(source, excerpt).passed


@pytest.mark.parametrize(
    ("source", "excerpt", "notes"),
    [
        ("rated at 5 mW", "at 5 mW", ()),
        ("rated at 5 mW", "at 5 MW", (NOTE_CASE,)),
        ("as was shown.[3][4] Then", "was shown. Then", (NOTE_FOOTNOTES,)),
        ("as was shown.¹² Then", "was shown. Then", (NOTE_FOOTNOTES,)),
        ("the pas-\nsengers left", "the passengers left", (NOTE_HYPHENATION,)),
        ("the passengers left", "the pas-\nsengers left", (NOTE_HYPHENATION,)),
        ("the pas-\nsengers left", "the pas- sengers left", ()),
    ],
)
def test_what_was_overlooked_is_said(source, excerpt, notes):
    result = find(source, excerpt)
    assert (result.passed, result.notes) == (True, notes)


def test_a_superscript_from_markup_may_be_copied_flat():
    assert contains("106 cells", SearchText("10⁶ cells", "unicode", from_markup=True)).notes == (NOTE_SUPERSCRIPT,)
    assert not contains("107 cells", SearchText("10⁶ cells", "unicode", from_markup=True)).passed


@pytest.mark.parametrize(
    ("expected", "rung", "run"),
    [
        (FERRY, "exact", 113),
        (FERRY.upper(), "normalized", 113),
        ("the old ferry", "contains", 13),
        (FERRY.replace("winter", "summer"), "content-match", 106),
        (FERRY.replace("old", "new"), "partial", 58),
        ("Nobody that we know of would have gone out on a wet Monday, whatever the forecast", "weak", 17),
        ("Quick quiz", "mismatch", 1),
    ],
)
def test_rungs(expected, rung, run):
    result = contains(expected, SearchText(FERRY, "unicode"))
    assert (result.rung, result.run, result.passed) == (rung, run, rung in ("exact", "normalized", "contains"))


def test_equals_needs_the_whole_source():
    result = equals("the old ferry", SearchText(FERRY, "unicode"))
    assert (result.passed, result.rung) == (False, "contains")
    assert [difference.op for difference in result.differences] == ["insert", "insert"]


def test_a_text_that_folds_to_nothing_never_passes():
    assert not contains("ferry", SearchText(FERRY, "numeric"), accept="mismatch").passed
    assert not equals("", SearchText("")).passed


def test_accept_lowers_the_rung_but_excuses_no_number_or_negation():
    source = SearchText(FERRY, "unicode")
    assert contains(FERRY.replace("harbour", "port"), source, accept="content-match").passed
    assert not contains(FERRY.replace("old", "new"), source, accept="content-match").passed
    assert "number" in contains(FERRY.replace("340", "430"), source, accept="weak").reason
    assert "negation" in contains(FERRY.replace("not ", ""), source, accept="weak").reason
    assert not contains("the old ferry", source, accept="exact").passed


@pytest.mark.parametrize(
    ("source", "expected", "reason"),
    [
        (FERRY + " It seats 40", FERRY + " It seats 50", "number"),
        ("40 " + FERRY, "50 " + FERRY, "number"),
        (FERRY, FERRY + " 40 drowned", "number"),
        (FERRY + " It is safe", FERRY + " It is unsafe", "negation"),
        (FERRY, "Not " + FERRY, "negation"),
    ],
)
def test_accept_excuses_no_number_or_negation_at_an_edge(source, expected, reason):
    result = contains(expected, SearchText(source, "unicode"), accept="content-match")
    assert not result.passed
    assert reason in result.reason


def test_a_long_text_is_aligned_to_its_end():
    words = [f"w{index}x" for index in range(1500)]
    source = " ".join([*words[:900], *["filler"] * 100, *words[900:], "and other things"])
    result = find(source, " ".join([*words[:-2], "other", words[-1]]))
    assert result.nearest.endswith(words[-1])
    assert [difference.op for difference in result.differences] == ["insert", "replace"]


@pytest.mark.parametrize(
    ("source", "expected", "passes"),
    [
        ("It holds 3,400 cars", "3400", True),
        ("It holds 3,400 cars", "400", False),
        ("a 5km walk", "5", True),
        ("from 6 to 9", "6-9", True),
        ("from 6 to 9", "9 6", False),
        ("12 500 cars", "500", False),
    ],
)
def test_numeric(source, expected, passes):
    assert contains(expected, SearchText(source, "numeric")).passed is passes


def test_a_failure_shows_the_passage_and_the_words():
    page = "Timetables are on sale. " * 2000 + FERRY + " Nothing else was said."
    excerpt = "agreed that the ferry is not fit to carry 430\npassengers in deep winter"
    result = find(page, excerpt)
    assert (
        result.nearest
        == page[slice(*result.span)]
        == "agreed that the old ferry is not fit to carry 340 passengers in winter"
    )
    assert result.is_near
    assert [(excerpt[slice(*d.expected_span)], page[slice(*d.source_span)]) for d in result.differences] == [
        ("", "old"),
        ("430", "340"),
        ("deep", ""),
    ]
    assert diff_line(result) == '"old" is left out; "430" where the source has "340"; "deep" is not in the source'
    shown = {"equal": "{}", "delete": "[-{}]", "insert": "[+{}]"}
    assert "".join(shown[op].format(text) for op, text in diff_pieces(excerpt, result)) == (
        "agreed that the [+old] ferry is not fit to carry [-430][+340] passengers in [-deep] winter"
    )


def test_an_unrelated_text_is_not_near():
    assert not find(FERRY * 5, "The kiosk on the quay sells tickets and maps to the visitors in summer.").is_near


def test_an_ellipsis_shows_what_it_left_out():
    for ellipsis in ("…", "...", "[…]"):
        result = find(FERRY, f"The harbour board met {ellipsis} agreed that the old ferry {ellipsis}")
        assert (result.passed, result.omitted) == (True, ("on a wet Monday and",))


def test_an_ellipsis_of_the_source_is_no_gap():
    assert find(
        "Well... no matter, said the board, which met in the rain", "Well... no matter, said … met in the rain"
    ).passed


@pytest.mark.parametrize(
    ("source", "excerpt", "reason"),
    [
        (FERRY, "the old ferry is … fit to carry 340", "negation"),
        ("Die alte Fähre ist nicht mehr sicher genug", "Die alte Fähre ist … sicher genug", "negation"),
        ("قال المجلس إن العبارة ليست صالحة لنقل الركاب", "قال المجلس إن العبارة … صالحة لنقل الركاب", "negation"),
        ("the old ferry really isn’t fit to carry them", "the old ferry … fit to carry them", "negation"),
        ("the old ferry really is not[4] fit to carry them", "the old ferry … fit to carry them", "negation"),
        ("the old ferry really is not⁴ fit to carry them", "the old ferry … fit to carry them", "negation"),
        (
            "The board said so. The board said... perhaps the ferry will sail",
            "The board said... the ferry will sail",
            "own ellipsis",
        ),
        ("The board said... perhaps the ferry will sail", "The board said... the ferry will sail", "own ellipsis"),
        ("The board said perhaps … the ferry will sail", "The board said … the ferry will sail", "own ellipsis"),
        (FERRY, "The harbour board met … ferry", "12 characters"),
        (FERRY, "The harbour board met … 40 passengers in winter", "340"),
        (
            "The board met today. " + "Rain fell. " * 100 + "The ferry was sold.",
            "The board met … The ferry was sold",
            "1,000",
        ),
        (FERRY, "fit to carry 340 … The harbour board", None),
    ],
)
def test_an_ellipsis_is_refused(source, excerpt, reason):
    result = find(source, excerpt)
    assert not result.passed
    assert reason in result.reason if reason else result.reason is None


def test_an_ellipsis_is_not_blamed_for_another_fault():
    result = find(FERRY, "The harbour board met … agreed that the new ferry is not fit")
    assert diff_line(result) == '"new" where the source has "old"'


def test_embeds():
    verified = "Le café draws\n5 mW."
    assert compare_embed("Le cafe\u0301 draws 5 mW.", verified).passed
    assert not compare_embed("Le café draws 5 MW.", verified).passed
    assert compare_embed("le cafe draws 5 mW.", verified, "latin").passed
    assert not compare_embed("draws 5 mW", verified).passed
    assert compare_embed("draws 5 mW", verified, allow_partial=True).passed
    assert not compare_embed(verified + " Or more.", verified, allow_partial=True).passed


def test_occurrences_are_whole_and_in_order():
    page = "The Ferry left. The ferryman stayed. Then the\nferry sank."
    assert [page[start:end] for start, end in occurrences(SearchText(page), "the ferry")] == ["The Ferry", "the\nferry"]


def test_a_miss_of_a_very_long_text_is_not_explained():
    text = "The tide turned. " * 12_000
    assert find(text, text).passed
    assert "200,000 characters" in find(text, text + "Twice.").reason


def test_spaces_round_an_operator_do_not_count():
    assert contains("so n=2+5 holds", SearchText("and so n = 2 + 5 holds", "unicode")).passed
    assert not contains("so n=25 holds", SearchText("and so n = 2 5 holds", "unicode")).passed
