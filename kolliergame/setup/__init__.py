"""How a game begins: from a seed, from a file, or from the facts of any position."""
