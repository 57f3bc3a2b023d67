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
        if named or len(values) != len(cls._fields):
            rest, known = cls._fields[len(values) :], {**cls._field_defaults, **named}
            if len(values) > len(cls._fields) or not set(named) <= set(rest):
                raise TypeError(f"{cls.__name__} takes {cls._fields}")
            values = (*values, *[known[name] for name in rest])
        return cls._make(values)

    @classmethod
    def _make(cls, values: Any) -> Any:
        made = tuple.__new__(cls, values)
        # In Brython, an attribute is read several times faster than a property.
        vars(made).update(zip(cls._fields, made, strict=True))
        return made

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def _replace(self, **changes: Any) -> Any:
        return self._make({**vars(self), **changes}.values())

    def __repr__(self) -> str:
        return f"{type(self).__name__}{tuple(self)}"


def cast(kind: object, value: Any) -> Any:
    return value
