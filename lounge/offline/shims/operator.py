from typing import Any


def mul(left: Any, right: Any) -> Any:
    return left * right


def or_(left: Any, right: Any) -> Any:
    return left | right
