from built_data import FILES  # type: ignore[import-not-found]


class files:
    def __init__(self, name: str) -> None:
        self._name = name

    def __truediv__(self, name: str) -> "files":
        return files(name)

    def read_bytes(self) -> str:
        """Text, since it goes straight to JavaScript's JSON."""
        return str(FILES[self._name])
