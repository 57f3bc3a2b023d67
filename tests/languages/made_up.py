"""A language in which every marked sentence has accented letters, so that English stands out."""

import re
from functools import cache
from string import ascii_letters

from babel.messages import pofile
from bs4 import BeautifulSoup

from lounge.lib import catalogues
from lounge.tools import sentences
from tests.languages import unmarked
from tests.support.prepared import ROOT

CODE = "zz"
_ACCENTED = str.maketrans(ascii_letters, "àƀçđèƒğĥìĵķĺṁñòƥɋŕšţùʋŵẋýžÀƁÇĐÈƑĞĤÌĴĶĹṀÑÒƤɊŔŠŢÙƲŴẊÝŽ")
_NOT_WORDS = re.compile(r"(%(?:\(\w+\))?[.\d]*[sdf]|%%|\{\w+\}|<[^<>]*>|&#?\w+;)")
# An address, a hash, or a code: whatever has a digit or a slash. Or a guest's number.
_NO_WORD = re.compile(r"\S*[/@]\S*|\b(Guest )?\w*\d\w*\b")


def translated(english):
    parts = _NOT_WORDS.split(english)
    parts[::2] = [part.translate(_ACCENTED) for part in parts[::2]]
    return "".join(parts)


def write(folder):
    """Puts its `.po` in this folder, and compiles it there."""
    catalogue = sentences.template()
    catalogue.fuzzy = False
    for message in list(catalogue)[1:]:
        is_plural = message.pluralizable
        message.string = tuple(map(translated, message.id)) if is_plural else translated(message.id)
    with (folder / f"{CODE}.po").open("wb") as file:
        pofile.write_po(file, catalogue)
    catalogues.compile_changed(folder, folder)


def english_in(html, names=()):
    """Each text, shown or spoken, that has English in it besides these names."""
    soup = BeautifulSoup(html, "html.parser")
    for element in soup.select("script, style, code, kbd, .code, [name=zone], [translate=no]"):
        element.extract()
    texts = [
        str(text) for text in soup.find_all(string=True) if "Doctype" not in type(text).__name__
    ]
    for element in soup.find_all():
        texts += [element.get(name, "") for name in unmarked.SPOKEN_ATTRIBUTES]
    for meta in soup.select("[name=description], [property='og:title'], [property='og:image:alt']"):
        texts.append(meta.get("content", ""))
    texts += [one["data-banner"] for one in soup.select("[data-banner]")]
    found = set()
    for text in texts:
        rest = text = " ".join(text.split())
        for name in sorted(names, key=len, reverse=True):
            rest = rest.replace(name, "")
        if unmarked.has_words(_NO_WORD.sub("", unmarked.KEPT.sub("", rest))):
            found.add(text)
    return found


def with_source(text):
    """The text, after the place whose unmarked words it most likely is."""

    def shared(finding):
        found = finding[2]
        return len(found) if found in text else len(text) - 0.5 if text in found else 0

    path, line, _ = best = max(_unmarked(), key=shared, default=(None, 0, ""))
    where = f"{path.relative_to(ROOT)}:{line}" if shared(best) > 2 else "a blank or a stored text"
    return f"{where}: {text[:120]}"


@cache
def _unmarked():
    return list(unmarked.findings(ROOT / folder for folder in ("templates", "accounts", "lounge")))
