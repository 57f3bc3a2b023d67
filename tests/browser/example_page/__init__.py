"""A live page made of one module and its templates, as docs/developing.md describes."""
