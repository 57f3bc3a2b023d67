class BuildError(Exception):
    """Code or a template that the phone needs uses something that the download lacks."""
