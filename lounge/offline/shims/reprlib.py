def repr(value: object) -> str:
    return f"{value!r}"
