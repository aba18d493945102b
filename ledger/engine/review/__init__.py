"""Plane L: the review protocol, as a state machine that a skill drives.

`machine` is the core, over the data in `run`. `steps` joins it to `plane_d` and the run's `folder`,
and only those three do I/O. A caller needs `steps.Review` alone, whose steps return a `Status` or,
at the end, a `Result`.
"""
