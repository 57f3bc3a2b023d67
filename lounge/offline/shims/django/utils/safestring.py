class SafeString(str):
    def __add__(self, other: str) -> str:
        text = "".join((self, other))
        return SafeString(text) if isinstance(other, SafeString) else text


mark_safe = SafeString
