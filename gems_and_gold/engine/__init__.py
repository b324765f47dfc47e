"""What the games share: states, whole games, saved files, search and tournaments."""
