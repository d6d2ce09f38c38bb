import random

from provlsp.support.source_text import SourceText
from provlsp.support.terms import needles_of


def test_a_words_forms_are_found_together_as_they_are_alone():
    chance = random.Random(1)
    words = ["car", "cars", "cared", "carrot", "scar", "use", "used", "using", "us", "rise", "rose", "a", "car."]
    for _ in range(300):
        source = SourceText(" ".join(chance.choices(words, k=chance.randint(0, 12))))
        for needles in map(needles_of, ("car", "use", "rise", "carrot")):
            alone = sorted({at for needle in needles for at in source.places(needle)})
            assert sorted({at for found in source.first_places(needles, 20) for at in found}) == alone
            assert sorted({at for found in source.first_places(needles, 2) for at in found})[:2] == alone[:2]
