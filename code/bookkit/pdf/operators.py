"""The operators that a formula may hold, and the space around each."""

import re

from .source import Unprintable

THIN, MEDIUM, THICK = 3 / 18, 4 / 18, 5 / 18

OPENING, CLOSING, BARS = "([{⟨⌊⌈⟦", ")]}⟩⌋⌉⟧", "|‖"
NO_DELIMITER = "\N{INVISIBLE SEPARATOR}"
INVISIBLE = NO_DELIMITER + "\N{FUNCTION APPLICATION}"
INTEGRALS = "∫∬∭∮"

# Typst's class for the symbols, then the ems of space to their left and right
# where the MathML does not give any.
KINDS = [
    ("opening", OPENING, 0, 0),
    ("closing", CLOSING, 0, 0),
    ("normal", BARS + INVISIBLE + "′″‴!?⋯…¬∀∃∄\\&%", 0, 0),
    ("normal", ",;.", 0, THIN),
    ("normal", "⋮⋱⋰", THICK, THICK),
    ("large", INTEGRALS + "∑∏∐⋃⋂⋁⋀⨁⨂", 0, 0),
    ("binary", "+−±∓×÷/⋅·∗∘∙⋆⋄†‡∪∩∧∨∖⧵⊕⊖⊗⊘⊙", MEDIUM, MEDIUM),
    (
        "relation",
        "=≠<>≤≥⩽⩾≮≯≰≱≪≫≲≳≶≷≺≻⪯⪰≈≉∼≁≃≅≡≢≍≐≜≝≔≕∝:∈∉∋⊂⊃⊆⊇⊄⊈⊊∣∤∥∦⟂⊢⊨∴∵"
        "→←↔↑↓↗↘↦↛⇒⇐⇔⇏⟶⟵⟷⟼⟹⟸⟺⇝↪",
        THICK,
        THICK,
    ),
]

# MathML's accents, and the combining marks that Typst knows them by.
ACCENTS = {
    "`": "\u0300",
    "´": "\u0301",
    "ˆ": "\u0302",
    "\u0302": "\u0302",
    "˜": "\u0303",
    "\u0303": "\u0303",
    "¯": "\u0304",
    "˘": "\u0306",
    "˙": "\u0307",
    "¨": "\u0308",
    "ˇ": "\u030c",
    "→": "\u20d7",
    "\u20d7": "\u20d7",
}
# Marks that span their base, and the Typst functions that draw them.
SPANS = {
    ("mover", "\u0332"): "overline",
    ("munder", "\u0332"): "underline",
    ("mover", "⏞"): "overbrace",
    ("munder", "⏟"): "underbrace",
}


def look_up(symbol: str) -> tuple[str, float, float]:
    """An operator's class, and the space to its left and right."""
    if re.fullmatch(r"[a-zA-Z][\w\s-]*", symbol):  # A name, such as cos.
        return "normal", THIN, THIN
    for kind, symbols, left, right in KINDS:
        if len(symbol) == 1 and symbol in symbols:
            return kind, left, right
    raise Unprintable(f"the operator {symbol!r} is not known")
