def floor(number: float) -> int:
    return int(number // 1)


def ceil(number: float) -> int:
    return -floor(-number)
