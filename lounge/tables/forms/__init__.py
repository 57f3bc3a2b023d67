"""The forms for opening a table and for changing its rules."""
