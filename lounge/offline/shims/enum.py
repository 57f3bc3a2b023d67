from typing import Any

auto = object


class _Members(type):
    def __init__(cls: Any, name: str, bases: tuple[type, ...], given: dict[str, Any]) -> None:
        cls._members = {}
        for key, value in list(given.items()):
            if key.isupper():
                member = cls._member(key, value)
                cls._members[member.value], member.name = member, key
                setattr(cls, key, member)

    def __iter__(cls: Any) -> Any:
        return iter(cls._members.values())

    def __call__(cls: Any, value: object) -> Any:
        if value not in cls._members:
            raise ValueError(f"{value!r} is not a valid {cls.__name__}")
        return cls._members[value]


class Enum(metaclass=_Members):
    @classmethod
    def _member(cls: Any, name: str, value: Any) -> Any:
        member = object.__new__(cls)
        member.value = len(cls._members) + 1 if type(value) is auto else value
        return member


class StrEnum(str, metaclass=_Members):
    value: str

    @classmethod
    def _member(cls: Any, name: str, value: Any) -> Any:
        text = name.lower() if type(value) is auto else value
        member = str.__new__(cls, text)
        member.value = text
        return member

    def __str__(self) -> str:
        return self.value
