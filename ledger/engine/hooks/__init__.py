"""`gate.py hook HOST`: one event of an agent's session in, and what the host should do out.

This runs before every step, so it imports what `steps` does and little more. The rules about text
and the review are imported by the events that need them.
"""
