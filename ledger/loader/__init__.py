"""Texts in, a model and findings out. Nothing here touches a disk or stops at the first fault."""
