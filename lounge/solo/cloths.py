"""The cloth and card back that a person has chosen for the ladder and today's deal."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from lounge.home import coins
from lounge.home.furnishing import STYLESHEET
from lounge.home.models import Furniture
from lounge.lib.errors import RefusedError
from lounge.lib.languages import Text
from lounge.lib.querysets import compiled_once
from lounge.solo.models import Choices
from lounge.tables.models import Table
from lounge.tables.values.extras import Theme


def chosen_by(user_id: int | None) -> str:
    """Its slug, or "" for the lounge's own adire."""
    return _chosen.first(user_id) or ""


def slug_of(user_id: int | None) -> QuerySet[Choices, str | None]:
    """To read their choice within another query."""
    return Choices.objects.filter(user=user_id).values_list("cloth__slug", flat=True)


_chosen = compiled_once(slug_of)


def choose(user: User, slug: str) -> None:
    cloth = next((item for item in coins.owned(user) if item.slug == slug), None)
    if slug and cloth is None:
        raise RefusedError(_("That cloth is not yours yet."))
    set_for(user.pk, cloth)


def set_for(user_id: int, cloth: Furniture | None) -> None:
    Choices.objects.update_or_create(user_id=user_id, defaults={"cloth": cloth})
    Table.objects.filter(seats__user=user_id).touch()


def theme(user_id: int | None, back_label: Text, back_url: str) -> Theme:
    # The stylesheet comes even with no cloth, since the game may win one.
    slug = chosen_by(user_id)
    return Theme(slug and f"look-{slug}", STYLESHEET, back_label, back_url)
