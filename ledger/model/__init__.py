"""Frozen descriptions of what users wrote and of what we make from it."""
