"""Draws the puzzles that are written in the layout notation."""
