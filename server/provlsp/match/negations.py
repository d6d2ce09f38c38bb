"""Words that turn a statement round, by language.

A text's language is not known, so every list applies to every text. A word that is common in another listed language
with another meaning is therefore left out where a surer one exists.
"""

import re
from functools import cache

from provlsp.match.profiles import fold
from provlsp.match.scripts import is_unspaced

NEGATIONS = {
    "ar": "لا لم لن ما ليس ليست ليسوا لست لسنا غير بغير دون بدون بلا إلا عدم كلا",
    "bn": "না নয় নেই নি",
    "cs": "ne není nejsou nebyl nebyla nebylo nebude nemá nelze nikdy nikdo nic žádný žádná žádné bez ani",
    "da": "ikke ingen intet aldrig uden hverken",
    "de": "nicht nichts kein keine keinem keinen keiner keines keineswegs nie niemals niemand nirgends ohne weder kaum",
    "el": "δεν δε μη μην όχι ούτε ποτέ χωρίς κανείς κανένα καμία τίποτα ου ουκ ουχ ουδέ ουδείς μηδέ",
    "en": "not no never none nobody nothing nowhere neither nor cannot without hardly scarcely barely unless except",
    "es": "no nunca jamás nada nadie ni ningún ninguna ninguno sin tampoco",
    "fa": "نه نیست نیستند نبود نشد ندارد نمی هرگز هیچ بدون",
    "fi": "ei eivät emme ette eikä ilman",
    "fr": "ne pas non jamais rien aucun aucune ni nul nulle sans guère",
    "he": "לא אין אינו אינה אינם איננו אל בלי ללא בלתי מעולם",
    "hi": "नहीं न ना मत बिना",
    "hu": "nem sem soha nincs nincsenek nélkül semmi senki",
    "id": "tidak bukan belum jangan tanpa tiada",
    "it": "non mai niente nulla nessuno nessuna nessun né senza neanche nemmeno",
    "ja": "ない なかっ なく なけれ せん ず 無 不 非 未",
    "ko": "안 못 않 없 아니 아닌 아닙 아님",
    "nl": "niet niets geen nooit niemand nergens zonder",
    "no": "ikke ikkje aldri uten",
    "pl": "nie nigdy nikt nic żaden żadna żadne żadnych bez ani",
    "pt": "não nunca jamais nada ninguém nem nenhum nenhuma sem",
    "ro": "nu nici niciodată nimic nimeni fără",
    "ru": "не нет ни никогда никто ничто ничего нигде нельзя без",
    "sv": "inte ej icke ingen inget inga aldrig utan",
    "th": "ไม่ มิได้ ห้าม ไร้",
    "tr": "değil değildir yok yoktur hiç asla hiçbir",
    "uk": "не ні немає ніколи ніхто нічого без",
    "ur": "نہیں نہ بغیر",
    "vi": "không chưa chẳng đừng",
    "zh": "不 没 沒 无 無 非 未 勿 莫 否",
}
#: What makes the opposite of a word when it is put in front.
PREFIXES = ("un", "non", "in", "im", "il", "ir", "dis", "anti", "not", "no", "nicht", "niet", "nie", "ne", "не", "без")
#: The same, when it is put behind.
SUFFIXES = ("free", "less", "frei", "los")
# "And not" is one word in Arabic and Hebrew.
_CLITICS = {"ar": ("و", "ف"), "he": ("ו", "ש")}
_LISTED = frozenset(" ".join(NEGATIONS.values()).split())
# As often "what", "to", "both", the month of May, or "now".
_AMBIGUOUS = frozenset(["ما", "كلا", "אל", "mai", "nu"])
_PROFILE = "arabic"  # the loosest: it drops the vowel marks and accents of every script


@cache
def _index() -> tuple[dict[str, str], tuple[str, ...]]:
    """Whole words with the negation that each stands for, and the pieces that negate inside a longer word."""
    words: dict[str, str] = {}
    pieces = []
    for language, listed in NEGATIONS.items():
        for word in listed.split():
            if is_unspaced(word[0]) or (language == "ko" and word not in "안못"):
                pieces.append(word)
                continue
            for clitic in ("", *_CLITICS.get(language, ())):
                words[fold(clitic + word, _PROFILE)] = word
    return words | {"cannot": "not"}, tuple(dict.fromkeys(pieces))


def negations(text: str) -> list[str]:
    """The negations in a text. `can't`, `cannot` and `not` are all given as `not`."""
    words, pieces = _index()
    found = [piece for piece in pieces for _ in range(text.count(piece))]
    for word in re.split(r"[\s\d⁰¹²³⁴-⁹/,.;:!?()\[\]…–—،؛־-]+", text):
        key = fold(word, _PROFILE)
        if re.search(r"(?i)n['’ʼ`´]t\b", word):
            found.append("not")
        elif re.match(r"(?i)\W*n['’]\w", word):
            found.append("ne")
        elif key in words:
            found.append(words[key])
    return found


def is_negation(word: str) -> bool:
    """Whether a word in lower case is surely a negation by itself. For a word in ASCII, this folds nothing."""
    if word in _AMBIGUOUS:
        return False
    if word.endswith(("n't", "n’t")) or word.startswith(("n'", "n’")):
        return True
    return word in _LISTED if word.isascii() else fold(word, _PROFILE) in _index()[0]


def are_opposites(first: str, second: str) -> bool:
    """Whether a word of one text is a word of the other with a negating affix (safe, unsafe)."""
    one, other = ({fold(word, _PROFILE) for word in text.split()} for text in (first, second))
    return any(_negated(one, other)) or any(_negated(other, one))


def _negated(stems: set[str], words: set[str]) -> list[str]:
    forms = [prefix + stem for stem in stems if len(stem) > 1 for prefix in PREFIXES]
    forms += [stem + suffix for stem in stems if len(stem) > 1 for suffix in SUFFIXES]
    return [form for form in forms if form in words]
