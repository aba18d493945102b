"""A linter and single-source compiler for the skills that AI agents load."""

__version__ = "0.1.0"
