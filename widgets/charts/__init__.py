"""Bokeh charts of a game."""
