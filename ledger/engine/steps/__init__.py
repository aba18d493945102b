"""What an agent did, and the judge of it.

A hook loads this room before every step, so it imports none of `dataclasses`, `typing` and
`pathlib`, which cost milliseconds each, and it compiles no pattern on import.
"""
