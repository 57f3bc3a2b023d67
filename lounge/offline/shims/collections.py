from typing import Any


class deque(list[Any]):
    def popleft(self) -> Any:
        return self.pop(0)
