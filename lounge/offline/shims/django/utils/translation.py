"""A download holds one language, and only the sentences that the phone can show."""

from built_data import LANGUAGE, PLURAL_FORM, SENTENCES  # type: ignore[import-not-found]


def get_language() -> str:
    return str(LANGUAGE)


def gettext(message: str) -> str:
    return pgettext("", message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return npgettext("", singular, plural, number)


def pgettext(context: str, message: str) -> str:
    forms = SENTENCES.get(f"{context}|{message}")
    return str(forms[0] if forms else message)


def npgettext(context: str, singular: str, plural: str, number: int) -> str:
    if forms := SENTENCES.get(f"{context}|{singular}"):
        # Past 100, every language's plurals repeat.
        return str(forms[int(PLURAL_FORM[number if number < 100 else 100 + number % 100])])
    return singular if number == 1 else plural


def gettext_noop(message: str) -> str:
    return message


gettext_lazy = gettext
