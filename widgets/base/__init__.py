"""What every widget is built from. Nothing here is public."""
