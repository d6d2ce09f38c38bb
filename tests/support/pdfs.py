"""PDFs for tests, drawn line by line on letter paper."""

import re
import zlib

import pypdfium2

HELVETICA = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"


def at(x, y, *lines, size=10, before=""):
    """Lines downwards from a point, where ^{…} is small and raised, and _{…} small and lowered."""
    drawn = " T* ".join(f"({line}) Tj" for line in lines)
    for sign, rise in ((r"\^", 0.4), ("_", -0.2)):
        shifted = rf") Tj /F {0.7 * size:g} Tf {rise * size:g} Ts (\1) Tj /F {size} Tf 0 Ts ("
        drawn = re.sub(sign + r"\{(.*?)\}", shifted, drawn)
    return f"q {before} BT /F {size} Tf {1.2 * size:g} TL {x} {y} Td {drawn} ET Q\n"


def stream(data, entries=""):
    return f"<<{entries}/Length {len(data)}>>stream\n{data}\nendstream"


def pdf(*pages, font=HELVETICA, entries="", objects=()):
    """Each page is a content stream. `objects` are numbered from 4, and each is also the XObject /X4, /X5, …"""
    first = 4 + len(objects)
    kids = " ".join(f"{first + 2 * number} 0 R" for number in range(len(pages)))
    named = "".join(f"/X{number} {number} 0 R" for number in range(4, first))
    resources = f"/Resources<</Font<</F 3 0 R>>/XObject<<{named}>>>>"
    parts = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>", font, *objects]
    for content in pages:
        page = f"/Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{entries}{resources}/Contents {len(parts) + 2} 0 R"
        parts += [f"<<{page}>>", stream(content)]
    numbered = "".join(f"{number} 0 obj\n{part}\nendobj\n" for number, part in enumerate(parts, 1))
    return f"%PDF-1.4\n{numbered}trailer\n<</Root 1 0 R>>\n%%EOF".encode("latin-1")


def in_script(*lines):
    """A page in any script. Each line is given from left to right, and its glyphs only claim to be those letters."""
    codes = {char: chr(65 + number) for number, char in enumerate(sorted({*"".join(lines)} - {" "}))}
    pairs = "".join(f"<{ord(code):02X}> <{ord(char):04X}>\n" for char, code in codes.items())
    cmap = f"begincmap 1 begincodespacerange <00> <FF> endcodespacerange {len(codes)} beginbfchar\n{pairs}endbfchar endcmap"
    font = "<</Type/Font/Subtype/Type1/BaseFont/Courier/ToUnicode 4 0 R>>"
    drawn = [line.translate(str.maketrans(codes)).replace("\\", "\\\\") for line in lines]
    return pdf(at(72, 700, *drawn), font=font, objects=[stream(cmap)])


def picture_of(content):
    """An image object that shows a page, and the content stream that fills a page with it as object 4."""
    with pypdfium2.PdfDocument(pdf(content)) as document:
        bitmap = document[0].render(scale=2, grayscale=True)
        data = zlib.compress(bytes(bitmap.buffer)).decode("latin-1")
        shape = f"/Width {bitmap.stride}/Height {bitmap.height}/ColorSpace/DeviceGray/BitsPerComponent 8"
    return stream(data, f"/Subtype/Image{shape}/Filter/FlateDecode"), "q 612 0 0 792 0 0 cm /X4 Do Q\n"


def scan(content):
    image, drawn = picture_of(content)
    return pdf(drawn, objects=[image])
