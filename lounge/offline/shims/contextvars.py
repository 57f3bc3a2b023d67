class ContextVar:
    def __init__(self, name: str, default: object) -> None:
        self._value = default

    def get(self) -> object:
        return self._value
