"""Words and signs that qualify a statement or a figure, in the languages of `negations`. All apply to every text."""

import re


def _phrases(listed: str) -> frozenset[str]:
    return frozenset(phrase.replace("_", " ") for phrase in listed.split())


#: What follows them limits the statement, wherever they stand.
EXCEPTIONS = _phrases("""
    unless except excepting excluding barring only_if only_when only_where only_after only_until but_not but_only
    with_the_exception
    though_not although_not provided_that providing_that on_condition as_long_as so_long_as save_for save_where
    إلا باستثناء بشرط شريطة ما_لم যদি_না ledaže pokud kromě medmindre undtagen forudsat es_sei_denn außer ausser sofern
    ausgenommen vorausgesetzt solange nur_wenn aber_nicht aber_nur εκτός_αν εκτός_εάν εκτός_από εφόσον a_menos_que
    a_no_ser_que salvo excepto siempre_que siempre_y_cuando solo_si sólo_si pero_no مگر به_شرط ellei paitsi mikäli
    à_moins sauf excepté hormis à_condition pourvu_que seulement_si mais_pas אלא_אם למעט בתנאי जब_तक बशर्ते सिवाय hacsak
    kivéve feltéve kecuali asalkan a_meno_che tranne eccetto purché a_condizione solo_se ma_non tenzij behalve mits
    maar_niet med_mindre unntatt forutsatt chyba_że z_wyjątkiem pod_warunkiem o_ile a_não_ser_que exceto contanto_que
    mas_não cu_excepția cu_condiția decât_dacă кроме за_исключением при_условии но_не såvida förutom förutsatt meğerki
    yeter_ki крім за_винятком за_умови بشرطیکہ سوائے trừ_khi ngoại_trừ miễn_là
""")
#: They limit the statement that they follow.
CONDITIONS = EXCEPTIONS | _phrases("""
    if subject_to only_in only_for only_with only_during only_under only_at
    إذا যদি jestliže hvis dersom wenn εάν αν si اگر jos אם अगर यदि jika apabila qualora indien jeśli
    jeżeli dacă если ifall eğer якщо nếu s'il s'ils s’il s’ils
""")
#: These are conditions only after a comma: without one, they are other words.
CONDITIONS_AFTER_COMMA = _phrases("provided assuming falls apart_from aside_from other_than")
#: They look like a condition or a negation, and take nothing away.
IDIOMS = _phrases("""
    if_any if_anything if_not if_ever if_only if_necessary if_needed si_bien not_only not_just not_merely not_least
    not_surprisingly not_to_mention no_doubt no_wonder no_question no_surprise no_secret no_matter nothing_but
    without_doubt without_a_doubt without_question nicht_nur nicht_zuletzt ohne_zweifel non_seulement pas_seulement
    sans_doute no_solo no_sólo no_obstante sin_embargo sin_duda non_solo não_só não_apenas no_entanto niet_alleen
    не_только nie_tylko inte_bara ikke_bare ikke_kun
""")
UNSPACED_CONDITION = re.compile(
    r"[\s，、,（(]*(?:除非|但前提|前提是|只要|如果|ただし|但し|場合を除|場合に限|限り|เว้นแต่|ยกเว้น|หาก|ถ้า)"
)

#: What multiplies the number before it, or makes a share of it.
SCALES = _phrases("""
    hundred thousand million billion trillion quadrillion dozen lakh lakhs crore crores k m mn mln bn bln tn trn
    percent per_cent pct pc percentage_point percentage_points per_mille basis_points and_a_half
    ألف آلاف مليون ملايين مليار بالمئة بالمائة في_المئة في_المائة হাজার লাখ কোটি শতাংশ tisíc tusind tusen millioner
    milliarder prosent procent hundert tausend millionen milliarde milliarden billionen mio mrd tsd prozent
    prozentpunkte χιλιάδες εκατομμύρια δισεκατομμύρια εκατ δισ τοις_εκατό mil millón millones billones por_ciento
    هزار میلیون میلیارد
    درصد tuhatta miljoonaa miljardia prosenttia md mds
    mille millions milliard milliards pour_cent אלף אלפים מיליון מיליארד
    אחוז אחוזים हज़ार हजार लाख करोड़ अरब प्रतिशत ezer millió milliárd százalék ribu juta miliar triliun persen mila milione
    milioni miliardo miliardi per_cento duizend miljoen miljard tysięcy tysiące tys milion miliony milionów miliard
    miliardy miliardów mld milionů milhão milhões bilhão bilhões por_cento mii milioane miliarde de_milioane
    de_miliarde la_sută тыс тысяч тысячи тысяча млн млрд трлн миллион миллиона миллионов миллиард миллиарда миллиардов
    процент процента процентов miljon miljoner miljarder bin milyon milyar тис тисяч мільйон мільйони мільйонів
    мільярди мільярдів відсотків ہزار لاکھ کروڑ ارب فیصد nghìn ngàn triệu tỷ phần_trăm 천 만 억 조 퍼센트
""")
#: Measures and currencies. A noun that is merely counted (40 boats, 5 years) may be left to the writer's sentence.
UNITS = _phrases("""
    mm cm km nm µm μm mg µg μg mcg g kg ml dl ft lb lbs oz mph kph kw mw gw kwh mwh gwh twh hz khz mhz ghz kb mb gb tb
    ppm ppb mmol mmhg kcal kj db degrees metres meters kilometres kilometers miles feet inches grams milligrams
    micrograms kilograms tonnes tons litres liters gallons hectares acres watts kilowatts megawatts gigawatts
    usd eur gbp jpy cny chf inr cad aud dollars cents euros euro pounds pence yen yuan rupees francs kr zł руб км кг мг
""")
#: Before a number, they make a limit of it.
BOUNDS = _phrases("""
    as_many_as as_much_as as_few_as as_little_as
    less_than fewer_than more_than up_to at_most at_least under minus weniger_als mehr_als bis_zu höchstens mindestens
    moins_de plus_de jusqu'à jusqu’à menos_de más_de meno_di più_di fino_a mais_de minder_dan meer_dan mindre_än
    mindre_end mindre_enn mniej_niż méně_než менее более менше понад أقل_من أكثر_من פחות_מ kurang_dari
""")
#: They deny what follows as "not" does.
DENIALS = _phrases("""
    by_no_means anything_but rarely seldom fail_to fails_to failed_to failing_to unable_to unlikely_to refuse_to
    refuses_to refused_to declined_to impossible_to yet_to myth_that false_that untrue_that unlikely_that denied_that
    denies_that little_evidence_that no_evidence_of no_sign_of no_signs_of no_proof_of no_evidence_for no_evidence
    not_believe not_think not_mean don't_believe don't_think doesn't_mean don’t_believe don’t_think doesn’t_mean
    keinesfalls loin_d'être loin_d’être
""")
#: Between two numbers, they make a range.
RANGE_WORDS = _phrases("to or through bis à a tot till til до إلى עד")

_WORD = re.compile(r"[^\s\d.,;:!?()\[\]\"“”«»…–—،؛।/]+")


def words_of(text: str) -> list[re.Match[str]]:
    """The runs of letters, each with its marks and apostrophes."""
    return list(_WORD.finditer(text))


def _key(words: str) -> str:
    return " ".join(words.replace("\xad", "").lower().split())


def opening(text: str, phrases: frozenset[str]) -> int:
    """Where the longest of the phrases that opens the text ends; 0 if none does."""
    ends = [word.end() for word in _WORD.finditer(text, 0, 40)][:3]
    return next((end for end in reversed(ends) if _key(text[:end]) in phrases), 0)


def closing(text: str, phrases: frozenset[str]) -> int | None:
    """Where the longest of the phrases that closes the text starts."""
    starts = [word.start() for word in _WORD.finditer(text, max(len(text) - 40, 0))][-3:]
    return next((start for start in starts if _key(text[start:]) in phrases), None)


def holds(text: str, phrases: frozenset[str]) -> bool:
    """Whether one of the phrases stands anywhere in the text, other than in an idiom."""
    rests = (text[word.start() : word.start() + 40] for word in _WORD.finditer(text))
    return any(opening(rest, phrases) and not opening(rest, IDIOMS) for rest in rests)
