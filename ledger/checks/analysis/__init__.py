"""What checks work out from a text or a family. Some of it words findings, but has no `@check`."""
