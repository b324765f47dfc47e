"""How a simulated student bids. It is a made-up heuristic for rehearsals, not data on people."""

from statistics import NormalDist

from gems_and_gold.common.draws import draw


def simulated_bid(seed: int, student: int, number: int, value: float, equilibrium: float) -> float:
    """Part of the way from the equilibrium up to the value, by temperament, and a bit shaky."""
    boldness = 0.8 * draw(seed, "boldness", student)
    shake = NormalDist(1, 0.06).inv_cdf(draw(seed, "shake", student, number))
    return (equilibrium + boldness * (value - equilibrium)) * shake
