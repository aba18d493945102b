"""Sources made from what users already have."""
