"""Loads our HTML templates without their indentation, so that laying them out costs no data.

A line break becomes one space, as it would in a browser. It is dropped beside a block's tag, just
inside any element, and after a line that holds only `{% if %}` or the like. To keep two inline
things touching, write them on one line.
"""

import re

from django.template import Origin
from django.template.loaders import filesystem

_BLOCKS = (
    "article|body|br|dd|details|div|dl|dt|fieldset|form|h[1-6]|head|header|html|legend|li|link|main"
    "|meta|nav|ol|option|p|section|summary|table|tbody|td|th|thead|title|tr|ul|!doctype"
)
_VERBATIM = re.compile(r"(<(pre|textarea|script|style)\b[^>]*>)(.*?)(?=</\2>)", re.DOTALL)
_LINE_BREAK = re.compile(r"[ \t]*\n[ \t\n]*")
_TEMPLATE_SYNTAX = re.compile(r"\{%.*?%\}|\{\{.*?\}\}")
_PRINTS_NOTHING = re.compile(
    r"(\{#.*?#\}|\{% (if|elif|else|for|empty|with|load|extends|block|end(?!blocktranslate)\w+)\b"
    r"((?!%\}).)*%\})*"
)
_ENDS_WITH_EDGE = re.compile(rf"(</?({_BLOCKS})\b|<(?!img\b|input\b)\w)[^<>]*>$")
_STARTS_WITH_EDGE = re.compile(rf">|</|<({_BLOCKS})\b")
_KEPT_BREAK = "\0"


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source: str = super().get_contents(origin)
        return compact(source) if origin.name.endswith(".html") else source


def compact(source: str) -> str:
    source = _VERBATIM.sub(lambda found: found[1] + found[3].replace("\n", _KEPT_BREAK), source)
    lines = _LINE_BREAK.split(source.strip())
    html = last_tag = ""
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        html += line
        # A comparison in a template tag is not the end of an HTML tag.
        last_tag += _TEMPLATE_SYNTAX.sub("…", line)
        last_tag = last_tag[max(last_tag.rfind("<"), 0) :]
        if following and not _PRINTS_NOTHING.fullmatch(line) and _needs_space(last_tag, following):
            html += " "
            last_tag += " "
    return html.replace(_KEPT_BREAK, "\n")


def _needs_space(before: str, after: str) -> bool:
    return not (_ENDS_WITH_EDGE.search(before) or _STARTS_WITH_EDGE.match(after))
