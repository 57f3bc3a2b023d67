"""Deals that many people play: what today's deal and Beat my deal share, and the latter itself."""
