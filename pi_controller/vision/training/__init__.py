"""Trains the two networks in ../models. The wheel leaves this out, and only it needs torch."""
