"""Cases without an oracle: metamorphic relations on generated inputs, in Python projects."""
