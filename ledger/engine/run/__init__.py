"""Rules run on many files: walking folders, worker processes and deadlines."""
