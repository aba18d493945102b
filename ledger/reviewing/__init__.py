"""Reviews and rewrites with nobody attending: a model answers what the engine's review asks.

The work on a page is a `Task`, which yields calls and is sent their replies. `asking` runs the
tasks of all pages side by side, so that each round is one batch of calls.
"""
