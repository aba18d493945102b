"""Plane L: the review protocol, as a state machine that a skill drives.

`machine` is the pure core, over the data in `run`. `steps` joins it to Plane D and to the run's
`folder`, and nothing else here touches a file.
"""
