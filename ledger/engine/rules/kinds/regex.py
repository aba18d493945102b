"""A pattern matches. It differs from a word list only in its finder."""

from .wordlist import prepare

__all__ = ["prepare"]
