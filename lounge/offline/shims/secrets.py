from browser import self as worker


def token_hex(size: int) -> str:
    return str(worker.randomHex(size))
