from typing import Any

MISSING = object()


class Field:
    name = ""

    def __init__(self, *, default: Any = MISSING, repr: bool = True, metadata: Any = None) -> None:
        self.default, self.metadata = default, metadata


field = Field


def dataclass(*, frozen: bool, eq: bool = True, kw_only: bool = False, slots: bool = False) -> Any:
    """The build lists each class's own annotated names in `_fields`."""

    def decorate(cls: Any) -> Any:
        found = cls._declared = dict(getattr(cls, "_declared", {}))
        for name in cls._fields:
            given = vars(cls).get(name, MISSING)
            found[name] = given if type(given) is Field else Field(default=given)
            found[name].name = name
        cls._fields = tuple(found)
        cls._defaults = {one.name: one.default for one in fields(cls) if one.default is not MISSING}
        cls.__init__ = _init
        if eq:
            cls.__eq__ = lambda self, other: type(other) is cls and _values(self) == _values(other)
            cls.__hash__ = lambda self: hash(_values(self))
        return cls

    return decorate


def fields(cls: Any) -> list[Field]:
    return list(cls._declared.values())


def asdict(value: Any) -> dict[str, Any]:
    return dict(zip(value._fields, _values(value), strict=True))


def replace(value: Any, /, **changes: Any) -> Any:
    return type(value)(**{**asdict(value), **changes})


def _init(self: Any, *values: Any, **named: Any) -> None:
    given = {**self._defaults, **dict(zip(self._fields, values, strict=False)), **named}
    if set(given) != set(self._fields):
        raise TypeError(f"{type(self).__name__} takes {self._fields}")
    vars(self).update(given)
    if hasattr(self, "__post_init__"):
        self.__post_init__()


def _values(value: Any) -> tuple[Any, ...]:
    return tuple([getattr(value, name) for name in value._fields])
