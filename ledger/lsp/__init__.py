"""The language server. `session` knows the project, and `server` alone knows the protocol."""
