"""Helpers that know no game and no auction: checks, money, files, seeded draws and SVG."""
