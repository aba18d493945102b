"""What checks work out from a text or a family. Nothing here is a check."""
