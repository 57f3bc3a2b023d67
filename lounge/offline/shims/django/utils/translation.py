def gettext(message: str) -> str:
    return message


def ngettext(singular: str, plural: str, number: int) -> str:
    return singular if number == 1 else plural


def pgettext(context: str, message: str) -> str:
    return message


def npgettext(context: str, singular: str, plural: str, number: int) -> str:
    return ngettext(singular, plural, number)


def get_language() -> str:
    return ""


gettext_lazy = gettext_noop = gettext
pgettext_lazy = pgettext
