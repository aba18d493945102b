"""Reading projects from disk, and writing to it without losing anything."""
