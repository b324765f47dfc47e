"""How a tournament's time changes with two workers, and with ten times the games.

Run it with two idle cores. Each time includes starting the workers.
"""

import argparse
import time

from joblib.externals.loky import get_reusable_executor

import goldgame
from gems_and_gold import tournament

BOTS = dict.fromkeys("abcd", goldgame.bots.heuristic_bot)


def seconds(games: int, workers: int) -> float:
    get_reusable_executor().shutdown()
    start = time.perf_counter()
    tournament(goldgame, BOTS, games=games, workers=workers, progress=False)
    elapsed = time.perf_counter() - start
    print(f"{games:6} games, {workers} worker(s): {elapsed:6.1f} s, {games / elapsed:.0f} games/s")
    return elapsed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="the short run; the long is 10x")
    games = parser.parse_args().games
    tournament(goldgame, BOTS, games=4, progress=False)  # imports pandas and joblib
    short, long, shared = seconds(games, 1), seconds(10 * games, 1), seconds(10 * games, 2)
    print(f"Ten times the games take {long / short:.1f}x as long.")
    print(f"Two workers are {long / shared:.2f}x as fast as one.")
