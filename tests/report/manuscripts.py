"""A document with a citation of each outcome."""

from tests.support.documents import FALSE, TRUE


def briefing(site):
    review, tolls = site.url("/review"), site.url("/tolls")
    return f"""# The bridge

This note sums up *what is known* of the `A9` crossing. The bridge carried 48,000 vehicles a day in 2023 [1].
Inspectors wrote that "{FALSE}" [1]. Nobody has asked the ferry company.

## Repairs

- Inspectors wrote that "{TRUE}" ([review]({review})).
- The mayor of Oslo opened a ceramics museum beside the zoo [2].

> Drivers pay at the southern plaza, and residents of the island cross for nothing. [2]

| Matter | Finding |
| --- | --- |
| Bearings \\| joints | Repairs to the worn bearings will take two years [1] |
| Lighting | New lamps were fitted [3] |

![A drawing]({site.url("/drawing.png")})

## Sources

1. Bridge review, {review}
2. Tolls, {tolls}
3. Lamps, {site.url("/lamps")}
"""
