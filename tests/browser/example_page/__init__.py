"""A live page made of one module and its templates, as docs/developers/adding.md describes."""
