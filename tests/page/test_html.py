import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.match.marks import readable
from provlsp.match.prepared import SearchText
from provlsp.match.result import NOTE_FOOTNOTES, NOTE_SUPERSCRIPT
from provlsp.page.excerpt import NOTE_MARKUP, find_excerpt
from provlsp.page.markup import markup_to_text
from provlsp.page.read import read_page


def text_of(markup):
    return read_page(f"<!doctype html><body>{markup}".encode(), "text/html; charset=utf-8").text


def find(markup, excerpt):
    # Through bytes, as a snapshot goes.
    return find_excerpt(SearchText(text_of(markup).encode().decode()), excerpt)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<h1>Tides</h1><p>High <b>wa</b>ter\n at<br>noon", "Tides\n\nHigh water at\nnoon"),
        ("<table><tr><td>1<td>5<tr><th>a<td>b</table>", "1\t5\na\tb"),
        ("<pre>a\n  b</pre>", "a\n  b"),
        ("a<wbr>b <q>c</q> <img alt=d>&amp; &euro;", "ab “c” & €"),
        ("<span style='float:left'>T</span>ides", "Tides"),
        ("<div style='display:flex'><span>1</span><span>5</span></div>", "1\n5"),
        ("<style>i{display:block}</style><i>1</i><i>5</i>", "1\n5"),
        ("<span aria-hidden=true>seen</span> <button>Go</button>", "seen Go"),
        ("10<sup>-6</sup> m<sup>2</sup> 18<sup>th</sup> H<sub>2</sub>O 101<sub>2</sub>", "10⁻⁶ m² 18th H2O 101₂"),
        ("<math><msup><mn>10</mn><mn>2</mn></msup><annotation>10^2</annotation></math>", "10²"),
        ("fell to 5<sup><a href=#n>3</a></sup> in 2019.<sup><a href=#n>12</a></sup>", "fell to 5³ in 2019.¹²"),
        ("<ruby>海<rt>うみ</rt></ruby>は広い", "海は広い"),
        ("<style>.a{display:none}#b{display:block}</style><p class=a id=b>seen", "seen"),
        (
            "<style>@media print{p{display:none}}@media (max-width:600px){p{display:none}}p:hover{display:none}</style><p>seen",
            "seen",
        ),
        ("<style>body{visibility:hidden}</style>seen", "seen"),
        ("<p style='visibility:hidden'>no <b style='visibility:visible'>seen</b>", "seen"),
        ("<style>p:nonsense(,{display:none}</style><p>seen", "seen"),
        ("<p style='display:var(--d)'>1<p style='display:revert'>5", "1\n\n5"),
        ("fell to <img alt='&minus;'>5, or <img alt='≥'> 3", "fell to −5, or ≥ 3"),
        (
            "<s style='text-decoration:line-through rgb(0 0 0 / 50%)'>4</s><i style='text-decoration:line-through var(--a_b)'>0</i>5",
            "5",
        ),
        ("<style>p{color:red; b{display:none} i{color:red}}</style><p>seen", "seen"),
        ("<div>" * 3000 + "deep", "deep"),
    ],
    ids=lambda value: value[:30],
)
def test_visible_text(markup, text):
    assert readable(text_of(markup)) == text


@pytest.mark.parametrize(
    "hidden",
    [
        "<script>not</script>",
        "<!-- not -->",
        "<template>not</template>",
        "<span hidden>not</span>",
        "<span style='color:red; DISPLAY: none !important'>not</span>",
        "<style>/* { */ .a, .off > b {display:none}</style><i class=off><b>not</b></i>",
        "<style>@media screen and (min-width:40em){.a{display:none}}</style><i class=a>not</i>",
        "<style>.a{display:none!important}</style><i class=a style='display:inline'>not</i>",
        "<select><option>not</select>",
        "<textarea>not</textarea>",
        "<svg><title>not</title></svg>",
        "<svg display=none><text>not</text></svg>",
        "<style>.a{display:none; b{color:red}}</style><i class=a>not</i>",
        "<dialog>not</dialog>",
        "<iframe>not</iframe>",
    ],
)
def test_hidden_text_is_left_out(hidden):
    assert text_of(f"it is {hidden} safe") == "it is safe"


FORMULA = "some <math><msup><mn>10</mn><mn>6</mn></msup></math> fish at <math><mo>−</mo><mn>4</mn></math> degrees"
NOTED = "Tides rose<sup><a href=#n1>1</a></sup> in 2019<sup class=reference>[2]</sup> and fell <a href=#n3>[3]</a>, as in [<a href=#r4>4</a>, <a href=#r5>5</a>]."


@pytest.mark.parametrize(
    ("markup", "excerpt"),
    [
        (NOTED, "Tides rose1 in 2019[2] and fell [3], as in [4, 5]."),
        (NOTED, "Tides rose in 2019 and fell, as in."),
        (NOTED, "rose in 2019[2] and fell, as"),
        (NOTED, "Tides rose¹ in 2019"),
        ("tide<sup><a href=#n>a</a></sup> a<sup><a href=#n>a</a></sup> wind", "tide aa wind"),
        ("rose<sup><a href=#a>1</a></sup><sup>,</sup><sup><a href=#b>2</a></sup> and", "rose and"),
        ("<ruby>海<rp>(</rp><rt>うみ</rt><rp>)</rp></ruby>は広い", "海は広い"),
        ("<ruby>海<rp>(</rp><rt>うみ</rt><rp>)</rp></ruby>は広い", "海うみは広い"),
        (
            "<pre><span style='user-select:none'>1 </span>a = b\n<span style='user-select:none'>2 </span>c = d</pre>",
            "a = b\nc = d",
        ),
        ("<p>One.</p><noscript><p>Scripts are off.</p></noscript><p>Two.", "One. Two."),
        ("<p>One.</p><noscript><p>Scripts are off.</p></noscript><p>Two.", "One. Scripts are off. Two."),
        ("<details><summary>Why?</summary>Because.</details>Next", "Why? Next"),
        ("<details><summary>Why?</summary>Because.</details>Next", "Why? Because. Next"),
        ("<ul><li style='float:left'>tides<li style='float:left'>winds</ul>", "tideswinds"),
        ("<ul><li style='float:left'>tides<li style='float:left'>winds</ul>", "tides winds"),
        ("<span class=name>Ann Lee</span><span class=role>Harbour master</span>", "Ann Lee\nHarbour master"),
        ("<span class=name>Ann Lee</span><span class=role>Harbour master</span>", "Harbour master"),
        ("<p style='text-transform:uppercase'>Große Flut", "GROSSE FLUT"),
        ("<ul><li>High tide<li>Low tide</ul>", "\t•\tHigh tide\n\t•\tLow tide"),
        (
            "<p>It is <!-- slot 2 -->safe<script>if (no) go()</script>",
            "It is <!-- slot 2 -->safe<script>if (no) go()</script>",
        ),
        ("<p>Use the &lt;b&gt; tag", "Use the <b> tag"),
        ("その<ruby>内容<rt>ないよう</rt></ruby>と<ruby>水<rt>みず</rt></ruby>は", "その内容と水は"),
        ("in 2019.<sup><a href=#n>12</a></sup> Then", "in 2019.12 Then"),
        ("in 2019.<sup><a href=#n>12</a></sup> Then", "in 2019. Then"),
        ("<strong>Price</strong>20 euros", "Price\n20 euros"),
        (FORMULA, "some 10⁶ fish at −4 degrees"),
        ("<math><msup><mn>10</mn><mrow><mo>−</mo><mn>3</mn></mrow></msup></math> m", "10⁻³ m"),
        ("<math><msup><mn>10</mn><mrow><mo>−</mo><mn>3</mn></mrow></msup></math> m", "10\n−\n3\n m"),
        ("<math><msup><mn>2</mn><mi>n</mi></msup></math> ways", "2\n𝑛\n ways"),
        ("<math><msup><mi>x</mi><mrow><mi>n</mi><mo>+</mo><mn>1</mn></mrow></msup></math> ways", "𝑥\n𝑛\n+\n1\n ways"),
        ("<math><msup><mi>s</mi><mrow><mo>−</mo><mn>1</mn></mrow></msup></math> at", "𝑠\n−\n1\n at"),
        ("<math><mn>5</mn><mo>×</mo><msup><mn>10</mn><mn>2</mn></msup><mi>m</mi></math>", "5 × 10² m"),
        (FORMULA, "some \n10\n6\n fish at \n−\n4\n degrees"),
    ],
)
def test_honest_copies_are_found(markup, excerpt):
    assert find(markup, excerpt).passed


@pytest.mark.parametrize(
    ("markup", "excerpt"),
    [
        (NOTED, "Tides rose7 in 2019"),
        (NOTED, "Tides rose 1 in 2019"),
        (NOTED, "1 in 2019"),
        ("It sank.<sup>12</sup> Men drowned.", "12 Men drowned."),
        (NOTED, "in 2019[3] and fell"),
        (NOTED, "as in [4, 6]."),
        (NOTED, "as in [4]."),
        ("some 10<sup>6</sup> fish", "some 10 fish"),
        ("some 10<sup>6</sup> fish", "some 10"),
        ("some 10<sup>6</sup> fish", "6 fish"),
        (FORMULA, "some 10"),
        (FORMULA, "6 fish"),
        (FORMULA, "fish at 4 degrees"),
        ("it cost <b>$5</b>M", "it cost $5"),
        ("行か<span style='user-select:none'>ない</span>よ", "行かよ"),
        ("some 10<sup>-6</sup> fish", "some 106 fish"),
        ("some 10⁶ fish and 10<sup>6</sup> eggs", "some 106 fish and 106 eggs"),
        ("<a href=/x>some 10<sup>6</sup></a> fish", "some 10 fish"),
        ("<code>x = a<a href=#l3>[3]</a> + 1</code>", "x = a + 1"),
        ("see section <a class=reference href=#s3>3</a> for more", "see section for more"),
        ("it is <span style='user-select:none'>not</span> safe", "it is safe"),
        ("pier 1<sup><a href=#n>2</a></sup>5 boats", "pier 15 boats"),
        ("pier 5<sup>[1]</sup><sup>[2]</sup>-7 boats", "pier 57 boats"),
        ("it is now <sup>[1]</sup> here", "it is nowhere"),
        ("<li style='float:left'>1<li style='float:left'>5", "15"),
        ("<span class=a>1</span><span class=b>15%</span> more", "15% more"),
        ("<span class=a>un</span><span class=b>safe</span> pier", "safe pier"),
        ("it is safe", "it is <b hidden>not</b> safe"),
        ("it is safe", "it is <!-- not --> safe"),
        ("<ul><li>4 boats<li>5 men</ul>", "• 4 boats\n• 6 men"),
        ("it is \u2063not\u2064 safe", "it is safe"),
    ],
)
def test_markup_opens_no_loophole(markup, excerpt):
    assert not find(markup, excerpt).passed


def test_readings_are_labelled():
    assert find("some 10<sup>6</sup> fish", "some 106 fish").notes == (NOTE_SUPERSCRIPT,)
    assert find("some 10<sup>6</sup> fish", "some 10⁶ fish").notes == ()
    assert find(NOTED, "rose in 2019").notes == (NOTE_FOOTNOTES,)


def test_footnote_marks_are_no_part_of_a_difference():
    result = find(NOTED, "Tides rose in 2018 and fell")
    assert [(difference.expected, difference.source) for difference in result.differences] == [("2018", "2019")]


def test_an_excerpt_copied_from_the_source():
    markup = '<p>The <a href="/q?a=1">quay</a> took 40&nbsp;boats &amp; 10<sup>3</sup> crates.</p>'
    assert find(markup, markup).notes == (NOTE_MARKUP,)
    changed = markup.replace("40", "41")
    result = find(markup, changed)
    assert not result.passed
    assert [changed[slice(*difference.expected_span)] for difference in result.differences] == ["41"]


PIECES = [
    "<p>",
    "</p>",
    "<sup>",
    "</sup>",
    "<a href=#n>",
    "</a>",
    "<noscript>",
    "</noscript>",
    "<details>",
    "</details>",
    "<rt>",
    "<td>",
    "<br>",
    "<pre>",
    "<i class=a>",
    "<li style=float:left>",
    "1",
    "[",
    "]",
    " ",
    "tide",
    "Wind",
    ".",
    "-",
    ",",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_a_page_s_readable_text_is_found_in_it(pieces):
    text = text_of("Start " + "".join(pieces))
    assert "\0" not in text
    assert find_excerpt(SearchText(text), readable(text)).passed


FORMULA_TWICE = (
    "<span class=katex><span class=katex-mathml><math><mi>n</mi><mo>=</mo><mn>7</mn></math></span>"
    "<span class=katex-html aria-hidden=true>n=7</span></span>"
)


@pytest.mark.parametrize(
    ("markup", "honest", "altered"),
    [
        ("See the map<i class=visually-hidden>opens a tab</i>.", ["See the map.", "map opens a tab."], "See the."),
        (
            "See <i style='position:absolute;clip:rect(0,0,0,0)'>link to</i> maps",
            ["See maps", "See link to maps"],
            "See link maps",
        ),
        ("It is <i class=sr-only>not</i> safe", ["It is not safe"], "It is safe"),
        (f"with {FORMULA_TWICE} seats", ["with n=7 seats", "with n = 7 n=7 seats"], "with seats"),
        ("He said <q>go</q>, twice", ["said go, twice", 'said "go", twice'], 'He "said" go'),
        ("Rails rust [12]. So do nuts[3, 4].", ["Rails rust. So do nuts.", "rust [12]. So"], "Rails rust [13]."),
    ],
)
def test_what_a_reader_does_not_read_may_be_left_out(markup, honest, altered):
    assert [excerpt for excerpt in honest if not find(markup, excerpt).passed] == []
    assert not find(markup, altered).passed


def test_a_declared_shadow_root_is_shown_with_its_slots_filled():
    markup = (
        "<x-a><template shadowrootmode=open><style>b{display:none}</style><b>no</b>One <slot name=a>no</slot> "
        "<slot name=b>three</slot><template>no</template></template><i slot=a>two</i>no</x-a> <b>four</b>"
    )
    assert text_of(markup) == "One two three four"


@pytest.mark.parametrize(
    "value",
    [
        "Add a <style> block, then stop.",
        "Put it between <script> and </script>, then stop.",
        "The <s> token starts it, and <title> names it.",
        'Load <script src="a.js"> last.',
    ],
)
def test_a_tag_that_a_value_only_mentions_is_text(value):
    assert markup_to_text(f"<b>Tip:</b> {value}") == f"Tip: {value}"
