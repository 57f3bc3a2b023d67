from typing import Any

TYPE_CHECKING = False


class NamedTuple(tuple[Any, ...]):
    """The build lists each class's annotated names in `_fields`."""

    _fields: tuple[str, ...]
    _field_defaults: dict[str, Any]

    def __init_subclass__(cls) -> None:
        given = vars(cls)
        cls._field_defaults = {name: given[name] for name in cls._fields if name in given}

    def __new__(cls, *values: Any, **named: Any) -> Any:
        if named or len(values) < len(cls._fields):
            known = {**cls._field_defaults, **named}
            values += tuple([known[name] for name in cls._fields[len(values) :]])
        return cls._make(values)

    @classmethod
    def _make(cls, values: Any) -> Any:
        made, place = tuple.__new__(cls, values), 0
        # In Brython an attribute is far quicker than a property, and this loop than `zip`.
        own = made.__dict__
        for name in cls._fields:
            own[name] = values[place]
            place += 1  # noqa: SIM113
        return made

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def _replace(self, **changes: Any) -> Any:
        known = {**self.__dict__, **changes}
        return self._make([known[name] for name in self._fields])

    def __repr__(self) -> str:
        return f"{type(self).__name__}{tuple(self)}"


def cast(kind: object, value: Any) -> Any:
    return value
