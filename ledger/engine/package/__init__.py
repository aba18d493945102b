"""What a built package runs: the launcher, the gate's commands and the assertions."""
