format: 1
name: careful
version: 1.0.0
description: Change code test first, commit only what passes, and leave generated files to their generator.
