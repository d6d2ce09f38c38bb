"""Words that say little, by language, and the English words whose forms share no stem. All are folded."""

from provlsp.support.folding import folded


def _words(listed: str) -> frozenset[str]:
    return frozenset(folded(listed).split())


#: The commonest function words. Text in a language is full of these, so they also tell which it is.
FUNCTION_WORDS = {
    "en": _words(
        "the of and to in a is was for on that with as by at from it his her he she they their an are were has had "
        "have be been this which who or but not its will would can than after also into you we"
    ),
    "de": _words(
        "der die das und in den von zu mit ist im des dem ein eine einer einen auf für nicht sich auch wurde wurden "
        "werden wird bei nach aus dass sind als am um hat sie er es an war zum zur"
    ),
    "fr": _words(
        "le la les de des du et en un une est dans que qui pour sur par au aux avec pas ne il elle ce cette sont "
        "été a à ont plus se son sa ses d l qu"
    ),
    "es": _words("el la los las de del y en un una es que por con para se su sus al lo como más fue son ha a no"),
    "pt": _words("o a os as de do da dos das e em um uma que por com para se no na nos não foi são ao pelo pela"),
    "it": _words("il lo la gli le di del della dei delle e in un una che per con non si al alla nel nella sono da ha"),
    "nl": _words("de het een van en in is dat op te voor met zijn niet aan er ook als bij door werd naar uit heeft"),
    "sv": _words("och og att at det som en ett et är er av af för på med till til den har inte ikke i fra från var"),
    "pl": _words("w i z na się nie do że jest od po przez dla oraz jak ale roku był była są"),
    "tr": _words("ve bir bu için ile da de olarak olan çok daha en gibi sonra kadar"),
    "id": _words("yang dan di dengan untuk dari ini itu pada adalah dalam tidak ke oleh akan"),
    "ru": _words("и в на не что с по как это из к для от был была было были его он она они но или также года"),
    "uk": _words("і в у на не що з по як це із до для від був була було були його він вона та або також року"),
    "ar": _words("في من على إلى أن عن مع هذا هذه التي الذي كان كانت لا ما"),
}

#: English words that a source need not repeat: the rest of the function words, and those that only attribute.
ENGLISH_FILLER = FUNCTION_WORDS["en"] | _words(
    """
    about above across again against all almost along already although always am among amongst another any approximately
    around because before being below between both could did didn do does doesn doing don down during each either else
    even ever every few further furthermore hadn hasn haven having here hers herself him himself how however i if
    including indeed instead isn itself just later least less ll many may me meanwhile might more moreover most much
    must my nearly neither never no nor now off often once one only onto other others our out over own per quite rather
    re roughly s same several shall should since so some still such t them themselves then there therefore these those
    though through throughout thus too toward towards under until up upon us ve very via wasn weren what when where
    whereas whether while whom whose why within without yet your etc eg ie et al cent percent
    according admits admitted adds argued argues article author authors claimed cited describes explained explains
    finds found noted notes paper reported reports said say says see shows showed stated suggests told wrote writes
    currently eventually previously subsequently additionally originally initially ultimately formerly respectively
    became become becomes known called named titled made make following followed
    """
)

#: These pin a statement down as its names and numbers do.
EXACT_WORDS = _words(
    "two three four five six seven eight nine ten eleven twelve first second third fourth fifth sixth last largest"
)

#: Each line's words stand for one another. They are beginnings, unless they end in a full stop.
_FAMILIES = """
    win. wins. winn won.
    die. dies. died. dying. death dead.
    born. birth
    begin began. begun. start
    buy bought. purchas acquir acquis
    sell sold. sale
    build built. construct
    lead led.
    leav left. depart
    lose. loses. losing. lost. loss
    hold held.
    give giving. gave.
    take taking. took.
    grow grew.
    rise rising. rose. increas
    fall fell. drop declin decreas
    pay paid.
    run. runs. runn ran.
    meet met.
    teach taught.
    speak spoke speech
    sing. sings. singer singing. sang. sung.
    fight fought.
    choos chose choice select
    marry marri wed. wedd wife. husband
    child kid. kids.
    man. men.
    woman. women. female
    film movie
    television. tv.
    usa. america
    uk. britain british
"""
FAMILIES = [tuple(" " + word.replace(".", " ") for word in line.split()) for line in _FAMILIES.strip().splitlines()]
