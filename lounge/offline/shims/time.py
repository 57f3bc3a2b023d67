from browser import self as worker


def time() -> float:
    return float(worker.seconds())
