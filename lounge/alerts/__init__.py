"""Alerts: notices that reach a phone whose page is closed, by Web Push."""
