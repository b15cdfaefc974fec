"""Writes small PDFs in the standard fonts, a piece of text at a time."""

FONTS = {"roman": "Times-Roman", "bold": "Times-Bold", "italic": "Times-Italic", "mono": "Courier"}
ABSTRACT = [
    "We count the moths that visit a lantern through one whole summer, and",
    "find that their number follows the moon. A simple model of the lantern ex-",
    "plains most of what we saw, and we give away the data that it needs.",
]
BODY = "Moths have long been drawn to light, and people have long wondered why it is so."


def text(x, y, *pieces, size=10, font="roman", state=""):
    """`y` runs down the page. A piece is a string, a gap in ems, ("^", superscript) or (font, text)."""
    shown = []
    for piece in pieces:
        if isinstance(piece, float):
            shown.append(f"/{font} {size} Tf [{-1000 * piece}] TJ")
            continue
        style, words = piece if isinstance(piece, tuple) else (font, piece)
        own = f"/{font} {size * 0.7} Tf {size * 0.36} Ts" if style == "^" else f"/{style} {size} Tf"
        shown.append(f"{own} <{words.encode('cp1252').hex()}> Tj 0 Ts")
    return f"q BT {state} {x} {792 - y} Td {' '.join(shown)} ET Q"


def rest(y=260, heading=("Abstract",), abstract=ABSTRACT):
    """An abstract, and the start of the first section."""
    return [
        *(text(280, y, words, size=12, font="bold") for words in heading),
        *(text(150, y + 20 + 11 * row, line, size=9) for row, line in enumerate(abstract)),
        text(110, y + 80, "1 Introduction", size=12, font="bold"),
        *(text(110, y + 100 + 12 * row, BODY) for row in range(8)),
    ]


def pdf(*drawn, size="612 792", trailer=""):
    fonts = " ".join(
        f"/{key} <</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for key, name in FONTS.items()
    )
    stream = "\n".join(drawn)
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {size}]/Contents 4 0 R/Resources<</Font<<{fonts}>>>>>>",
        f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
    ]
    out, table = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(out):010} 00000 n \n"
        out += f"{number} 0 obj\n{body}\nendobj\n"
    return f"{out}{table}trailer\n<</Size 5/Root 1 0 R{trailer}>>\nstartxref\n{len(out)}\n%%EOF\n".encode()


def paper(title, byline="Ida Noor and Tomas Berg", **options):
    return pdf(
        text(120, 100, title, size=17, font="bold"),
        text(200, 140, byline, size=11, font="bold"),
        text(200, 154, "University of Tromsø"),
        text(200, 166, "{ida.noor,tberg}@fjord.example.org", font="mono"),
        *rest(abstract=[f"This paper is about {title.lower()}, and no more."]),
        **options,
    )
