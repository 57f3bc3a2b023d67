from browser import self as worker


def normalize(form: str, text: str) -> str:
    return str(worker.normalize(form, text))
