"""How a position looks: the board as SVG, and a game as rows to plot."""
