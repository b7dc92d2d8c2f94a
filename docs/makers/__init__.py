"""The programs that make the manual's pictures."""
