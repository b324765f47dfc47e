"""What the games share: states, games, saved files, search, tournaments and drawing."""
