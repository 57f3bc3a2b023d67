"""What a person can be told. Each app lists its own events in a module named `notices`."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, ClassVar, NamedTuple, Self, dataclass_transform, get_args, get_type_hints

from django.db.models import Model
from django.utils.translation import gettext as _

KINDS: dict[str, type[Event]] = {}


class Button(NamedTuple):
    label: str
    action: str
    """Where it posts."""
    in_place: bool = False
    """Whether the answer is the next notice, so that the page stays."""


def name_of(who: Any) -> str:
    """For an event that staff can also cause. They are not named, so its `who` is then None."""
    return str(who.name) if who else _("Staff")


@dataclass_transform(frozen_default=True)
class Event:
    """Something that happened to a person. A subclass is a dataclass, stored by its `kind`.

    Two fields are stored by reference, and are read afresh each time the words are needed.
    `subject` is the row that it is about, and the notice is deleted with that row. `who` is another
    person whom it concerns. Any other field is a date, a time or a JSON value, and never holds
    somebody else's name. A subclass with no `kind` is only a base for others.
    """

    kind: ClassVar[str]
    topic: ClassVar[str] = ""
    """A notice replaces an unread one with the same topic and subject."""
    lasts: ClassVar[timedelta | None] = None
    """A notice that lapses is urgent, and is shown before those that can wait."""
    reader: ClassVar[Any] = None
    """The person who is being told, so that `zones.for_reader` can write a time for them."""

    subject_model: ClassVar[type[Model] | None]
    field_types: ClassVar[dict[str, tuple[Any, ...]]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(dataclass(frozen=True)(cls))
        own = {name: hint for name, hint in hints.items() if name not in Event.__annotations__}
        cls.field_types = {name: (hint, *get_args(hint)) for name, hint in own.items()}
        models = {name: model for name in own if (model := cls._type_of(name, Model))}
        if stray := models.keys() - {"subject", "who"}:
            raise TypeError(f"Only `subject` and `who` can hold a row, not {sorted(stray)}")
        if "kind" not in vars(cls):
            return
        if KINDS.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f"{KINDS[cls.kind].__name__} already has the kind {cls.kind!r}")
        cls.subject_model = models.get("subject")
        if cls.subject_model:
            cls.topic = cls.topic or cls.kind

    def words(self) -> str:
        """Whole sentences with named blanks, marked for translation."""
        raise NotImplementedError

    def button(self) -> Button | None:
        return None

    def link(self) -> str:
        """The page that it is about. With no button of its own, it offers to open that."""
        return ""

    def link_label(self) -> str:
        return _("Open")

    def read_by(self, reader: Any) -> Self:
        event = copy(self)
        object.__setattr__(event, "reader", reader)
        return event

    @classmethod
    def about(cls, subject_id: int | None) -> str:
        """What `Notice.about` holds. One that is about nothing replaces nothing."""
        if cls.subject_model is None:
            return cls.topic
        return "" if subject_id is None else f"{cls.topic}:{subject_id}"

    def to_values(self) -> dict[str, Any]:
        return {
            name: value.isoformat() if isinstance(value, date) else value
            for name, value in vars(self).items()
            # An empty `who` is kept, to tell it from somebody who has since been deleted.
            if name not in ("subject", "who", "reader") or (name == "who" and value is None)
        }

    @classmethod
    def from_values(cls, values: dict[str, Any], subject: Model | None, who: Model) -> Event:
        given = {"subject": subject, "who": who, **values}
        fields = {name: given[name] for name in cls.field_types if name in given}
        for name, value in fields.items():
            if value and (day_or_time := cls._type_of(name, date)):
                fields[name] = day_or_time.fromisoformat(value)
        return cls(**fields)

    @classmethod
    def _type_of(cls, field: str, base: type) -> Any:
        types = cls.field_types[field]
        return next((one for one in types if isinstance(one, type) and issubclass(one, base)), None)
