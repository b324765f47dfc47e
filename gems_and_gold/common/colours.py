"""One palette for every board and chart, after Okabe and Ito's colour-blind-safe set."""

BLUE = "#2b8cd6"
ORANGE = "#e8890c"
GREEN = "#12a179"
RED = "#dc4437"
YELLOW = "#d9b800"
PURPLE = "#b565b0"
GREY = "#8b949e"
SEATS = (BLUE, ORANGE, GREEN, PURPLE, RED, GREY)

# Colour is never the only cue: series i also gets dash i and marker i.
DASHES = ("solid", "dashed", "dotted", "dotdash", "dashdot", "solid")
MARKERS = ("circle", "square", "triangle", "diamond", "inverted_triangle", "plus")

# Bokeh's own default. A live chart swaps it for the text colour of the JupyterLab theme.
INK = "#444444"
