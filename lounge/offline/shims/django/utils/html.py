from html import escape

from django.utils.safestring import SafeString


def conditional_escape(value: object) -> SafeString:
    return value if isinstance(value, SafeString) else SafeString(escape(str(value)))


def format_html(text: str, *values: object) -> SafeString:
    return SafeString(text.format(*map(conditional_escape, values)))
