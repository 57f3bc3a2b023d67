from browser import self as worker


class sha256:
    def __init__(self, data: bytes) -> None:
        self._hex: str = worker.sha256(data.hex())

    def hexdigest(self) -> str:
        return self._hex

    def digest(self) -> bytes:
        return bytes.fromhex(self._hex)
