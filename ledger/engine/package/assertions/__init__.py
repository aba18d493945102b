"""The assertions that `gate.py verify` runs on an installed package, a module for each subject."""
