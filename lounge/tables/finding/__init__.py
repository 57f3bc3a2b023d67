"""Getting to a table from a code or a link."""
