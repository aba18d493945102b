"""Findings and ledger rows as text or JSON."""
