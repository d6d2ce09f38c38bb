import random
from itertools import islice

from provlsp.support.source_text import SourceText
from provlsp.support.terms import needles_of


def test_a_words_forms_are_found_together_as_they_are_alone():
    chance = random.Random(1)
    words = ["car", "cars", "cared", "carrot", "scar", "use", "used", "using", "us", "rise", "rose", "a", "car."]
    for _ in range(300):
        source = SourceText(" ".join(chance.choices(words, k=chance.randint(0, 12))))
        for needles in map(needles_of, ("car", "use", "rise", "carrot")):
            assert source.first_places(needles, 2) == [list(islice(source.places(each), 2)) for each in needles]
