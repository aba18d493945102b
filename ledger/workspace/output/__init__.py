"""Writing files and folders, and replacing only what we wrote."""
