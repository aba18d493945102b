"""Will a skill fire? Queries scored against descriptions, by keywords or by a model."""
