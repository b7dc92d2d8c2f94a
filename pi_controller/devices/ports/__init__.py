"""The ways in which a Pi reaches its parts. A driver gets them through `Hardware`."""
