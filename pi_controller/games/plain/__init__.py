"""What a game gets for each part that it leaves out.

This folder is laid out like a game's. To supply a part, a game has a module of the same name,
with a class or function of the same name in it. `games.parts` gives their types.
"""
