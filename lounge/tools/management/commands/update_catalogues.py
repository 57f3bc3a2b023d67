from typing import Any

from babel.messages import Catalog, pofile
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.translation import to_locale

from lounge.lib import catalogues
from lounge.tools import sentences

HEADER = "# Whot Lounge. See docs/translating.md."


class Command(BaseCommand):
    help = "Bring each language's .po file up to date with the code, and say what is left to do."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        template, faults = sentences.template(), []
        for code, name in settings.LANGUAGES:
            if code == settings.LANGUAGE_CODE:
                continue
            path = settings.WHOT_CATALOGUES / f"{code}.po"
            catalogue = catalogues.read(path) if path.exists() else _new(code)
            catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
            with path.open("wb") as file:
                pofile.write_po(file, catalogue, 100, ignore_obsolete=True, include_lineno=False)
            left = sum(not catalogues.is_translated(one) for one in catalogue if one.id)
            self.stdout.write(f"{name}: {left} of {len(catalogue)} sentences are untranslated.")
            faults += [
                f"{path.name}: {one.string!r}: {fault}"
                for one in catalogue
                if one.id and (fault := catalogues.fault(one))
            ]
        if faults:
            raise CommandError("\n".join(["These will be shown in English:", *faults]))


def _new(code: str) -> Catalog:
    """Babel knows each language's plural forms."""
    return Catalog(to_locale(code), header_comment=HEADER, project="Whot Lounge", fuzzy=False)
