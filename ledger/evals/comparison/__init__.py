"""Is the new version better? Arms run on cases, graded, and compared in pairs."""
