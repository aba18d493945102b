"""Calibration: whether a model applies the cards as written. It never says what is good writing."""
