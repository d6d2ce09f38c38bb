"""What the months are called, in lower case and in English first."""

_MONTH_NAMES = """
    january jan januar janvier enero gennaio janeiro januari января
    february feb februar février febrero febbraio fevereiro februari февраля
    march mar märz mars marzo março maart марта
    april apr avril abril aprile апреля
    may mai mayo maggio maio mei мая
    june jun juni juin junio giugno junho июня
    july jul juli juillet julio luglio julho июля
    august aug août agosto augustus августа
    september sept sep septembre septiembre settembre setembro сентября
    october oct oktober octobre octubre ottobre outubro октября
    november nov novembre noviembre novembro ноября
    december dec dezember décembre diciembre dicembre dezembro декабря
"""
MONTHS = [line.split() for line in _MONTH_NAMES.strip().splitlines()]
MONTH_OF = {name: number for number, names in enumerate(MONTHS, 1) for name in names}
