"""Putting packages and hooks where a host loads them, and proving that they work there."""
