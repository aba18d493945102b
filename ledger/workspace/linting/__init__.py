"""Finding all that agents load under some paths, and linting it."""
