from typing import Any


def render_to_string(name: str, values: Any) -> str:
    # Not at the top, since the templates' filters import this.
    from built_templates import TEMPLATES

    return str(TEMPLATES[name](values))
