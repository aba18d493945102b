"""The facts that code can compare between two texts: numbers, names and addresses."""
