"""Rule sets in words, with their form and their lessons. Nothing here is stored."""
