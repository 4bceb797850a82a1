"""Formulas in Qt's rich text: _{…} is a subscript, ^{…} a superscript, and Latin letters are italic."""

import html
import re

from gui.shared import theme
from gui.shared.words import number

Part = str | tuple[str, str]  # a pair is a fraction
SERIFS = "'STIX Two Text', 'Cambria', 'Noto Serif', serif"
FIXED = "'Consolas', 'Menlo', 'DejaVu Sans Mono', monospace"


def value(amount: float, figures: int = 5) -> str:
    """A number from the run, set apart from the symbols."""
    mantissa, _, exponent = number(amount, figures).replace("inf", "∞").partition("e")
    power = f"·10<sup>{number(int(exponent.replace('−', '-')))}</sup>" if exponent else ""
    return f"⟦{mantissa}{power}⟧"


def verbatim(name: object) -> str:
    """As character references, so that nothing in it is taken for markup or for a symbol."""
    return "".join(f"&#{ord(letter)};" for letter in str(name))


def signed(amount: float, figures: int = 5) -> str:
    return f"({value(amount, figures)})" if amount < 0 else value(amount, figures)


def formula(*parts: Part) -> str:
    rule = f'style="border-bottom: 1px solid {theme.colours.text}"'
    span = 1 if all(isinstance(part, str) for part in parts) else 2
    upper = "".join(
        f'<td rowspan="{span}" valign="middle">{_set(part)}</td>'
        if isinstance(part, str)
        else f'<td align="center" {rule}>{_set(part[0])}</td>'
        for part in parts
    )
    lower = "".join(f'<td align="center">{_set(part[1])}</td>' for part in parts if not isinstance(part, str))
    font = f"font-family: {SERIFS}; font-size: {theme.font(1.1).pixelSize()}px"
    rows = f"<tr>{upper}</tr><tr>{lower}</tr>" if lower else f"<tr>{upper}</tr>"
    return f'<table cellspacing="0" cellpadding="1" style="margin-left: 10px; {font}">{rows}</table>'


def passage(title: str, text: str) -> str:
    return f'<p style="margin: 10px 0 3px"><b>{html.escape(title)}</b> {html.escape(text)}</p>'


def listing(code: str) -> str:
    style = f"font-family: {FIXED}; font-size: {theme.font(0.9).pixelSize()}px"
    style += f"; white-space: pre-wrap; background-color: {theme.colours.paper}; margin: 6px 0"
    return f'<p style="{style}">{html.escape(code)}</p>'


def _set(text: str) -> str:
    def symbols(part: str) -> str:
        part = re.sub(
            r"\b(?:ln|exp|diag|rate)\b|([A-Za-z])",
            lambda found: f"<i>{found[0]}</i>" if found[1] else found[0],
            part,
        )
        return part.replace(" ", "&nbsp;")

    parts = re.split(r"[⟦⟧]", text)
    text = "".join(
        f'<span style="color: {theme.colours.accent}">{part}</span>' if index % 2 else symbols(part)
        for index, part in enumerate(parts)
    )
    return re.sub(r"\^\{(.*?)\}", r"<sup>\1</sup>", re.sub(r"_\{(.*?)\}", r"<sub>\1</sub>", text))
