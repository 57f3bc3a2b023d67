"""Each language's `.po` file, and the `.mo` file that Django reads. No gettext program is used."""

import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

from babel.messages import Catalog, Message, mofile, pofile
from django.utils.translation import to_locale

_BLANK_OR_TAG = re.compile(r"%(?:\(\w+\))?[.\d]*[sdf]|\{\w+\}|</?\w[^<>]*>")
# A sentence is filled in, and goes into HTML as it is, so these have a meaning in it.
_SIGN = re.compile(r'%%|&#?\w+;|[%{}<>"]')


def read(source: Path) -> Catalog:
    with source.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def usable(catalogue: Catalog) -> Iterator[Message]:
    """The translations that can be shown. Any other sentence falls back to English."""
    return (one for one in catalogue if one.id and is_translated(one) and not fault(one))


def is_translated(message: Message) -> bool:
    return not message.fuzzy and all(forms(message.string))


def forms(text: str | list[str] | tuple[str, ...] | None) -> list[str]:
    """A sentence's singular and plurals, or its only form."""
    return list(text) if isinstance(text, list | tuple) else [text or ""]


def fault(message: Message) -> str:
    """What is wrong with a translation's blanks or markup, if anything."""
    english = forms(message.id)
    wanted = [_blanks(form) for form in english]
    signs = {sign for form in english for sign in _signs(form)}
    for form in filter(None, forms(message.string)):
        blanks = _blanks(form)
        if unknown := blanks.difference(*wanted) | (_signs(form) - signs):
            return f"the English has no {' '.join(sorted(unknown))}"
        if missing := min((one - blanks for one in wanted), key=len):
            return f"it leaves out {' '.join(sorted(missing))}"
    return ""


def compile_changed(sources: Path, folder: Path) -> None:
    """Bring the `.mo` files in `folder` up to date. Several processes may do this at once."""
    for source in sources.glob("*.po"):
        target = folder / to_locale(source.stem) / "LC_MESSAGES" / "django.mo"
        stamp, digest = target.with_suffix(".source"), sha256(source.read_bytes()).hexdigest()
        with suppress(FileNotFoundError):
            if target.exists() and stamp.read_text() == digest:
                continue
        whole = read(source)
        kept = Catalog()
        kept.mime_headers = whole.mime_headers
        for message in usable(whole):
            kept[message.id] = message
        target.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=target.parent, delete=False) as draft:
            mofile.write_mo(draft, kept)
        Path(draft.name).replace(target)
        stamp.write_text(digest)


def _blanks(text: str) -> set[str]:
    return set(_BLANK_OR_TAG.findall(text))


def _signs(text: str) -> set[str]:
    return set(_SIGN.findall(_BLANK_OR_TAG.sub("", text)))
