"""Measurements of skills: calibration, comparison, triggers, mutation and fingerprints."""
