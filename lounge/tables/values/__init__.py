"""Plain values. They import no model, so the offline game uses them too."""
