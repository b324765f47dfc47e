"""The careful arithmetic beneath the formulas: far tails, integrals, roots and interpolation."""
