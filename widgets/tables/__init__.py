"""Tables to play whole games at."""
