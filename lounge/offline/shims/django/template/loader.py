from typing import Any


def render_to_string(name: str, values: Any) -> str:
    # Not at the top, since the templates' filters import this.
    from built_templates import TEMPLATES  # type: ignore[import-not-found]

    return str(TEMPLATES[name](values))
