"""Finding terms and patterns in the part of a document that a rule reads."""
