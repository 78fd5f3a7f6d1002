"""Convert TeX to MathML: the one reading of a formula, for site and PDF."""

import re

from math_core import LatexError, LatexToMathML

_CONVERTER = LatexToMathML(fancy_error=False)
_ESCAPED = re.compile(r"\\.", re.DOTALL)


def to_mathml(tex: str, display: bool) -> str:
    """The ``<math>`` element for a formula. Bad TeX raises ValueError."""
    if "%" in _ESCAPED.sub("", tex):
        raise ValueError(r"a bare % hides the rest of the line; write \%")
    try:
        return _CONVERTER.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        raise ValueError(str(error)) from None
