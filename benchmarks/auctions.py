"""Simulation beside the usual lecture method, and the work behind each lab's sliders.

Run `python tasks.py benchmark auctions`. The lecture method needs about 2 GB of memory.
"""

import statistics
import time
import tracemalloc

import ipywidgets
import numpy as np
from scipy import stats

import kolliergame
from gems_and_gold.auctions import Auction
from widgets import labs

BIDDERS, AUCTIONS, REPEATS = 5, 10_000_000, 3


def lecture_method(auctions):
    """Draw every value, argsort, and reorder both values and bids."""
    values = np.random.default_rng(0).uniform(size=(BIDDERS, auctions))
    bids = values * (BIDDERS - 1) / BIDDERS
    order = np.argsort(values, axis=0)
    values = np.take_along_axis(values, order, axis=0)
    bids = np.take_along_axis(bids, order, axis=0)
    return bids[-1].mean(), values[-2].mean()


def library(auctions, workers=None):
    """Two separate simulations, which also find the surplus, standard errors and a histogram."""
    return [
        Auction(format, bidders=BIDDERS).simulate(auctions, workers=workers).revenue
        for format in ("first-price", "second-price")
    ]


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def peak_mib(work, *arguments):
    """The most that Python and NumPy had allocated at once."""
    tracemalloc.start()
    work(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def compare_simulations():
    print(f"First-price and second-price, {BIDDERS} bidders, median of {REPEATS} runs")
    baseline = None
    for label, work, arguments in [
        ("lecture method", lecture_method, [AUCTIONS]),
        ("simulate", library, [AUCTIONS]),
        ("simulate, one thread", library, [AUCTIONS, 1]),
        ("simulate", library, [10 * AUCTIONS]),
    ]:
        runs = [timed(work, *arguments) for _ in range(REPEATS)]
        seconds = statistics.median(seconds for seconds, _ in runs)
        rate = arguments[0] / seconds
        baseline = baseline or rate
        first, second = runs[0][1]
        print(
            f"  {label:21}{arguments[0]:12,} auctions {seconds:6.2f} s {rate / baseline:5.1f}x"
            f" {peak_mib(work, *arguments):7.1f} MiB   revenues {first:.8f} {second:.8f}"
        )


def sliders(widget):
    if isinstance(widget, ipywidgets.IntSlider | ipywidgets.FloatSlider):
        yield widget, np.linspace(widget.min, widget.max, 8).tolist()
    elif isinstance(widget, ipywidgets.SelectionSlider | ipywidgets.Dropdown):
        yield widget, [item[1] if isinstance(item, tuple) else item for item in widget.options]
    for child in getattr(widget, "children", ()):
        yield from sliders(child)


def time_sliders():
    print("Python's work for one move of a slider, across each slider's range")
    values = stats.uniform(0, 100)
    for lab in [
        labs.SecondPriceLab(),
        labs.DutchLab(),
        labs.BestResponseLab(Auction("first-price", bidders=3, distribution=values)),
        labs.RevenueLab(),
        labs.AsymmetryLab(),
        labs.ReserveLab(),
        labs.FirstRefusalLab(),
        labs.FallingLab(kolliergame.new_state().play("reveal sapphire"), [2000, 2500, 6000]),
        labs.WinnersCurseLab(),
    ]:
        times = [
            1000 * timed(setattr, control, "value", value)[0]
            for control, positions in sliders(lab)
            for value in positions
            if value != control.value
        ]
        print(f"  {lab!r:19} median {statistics.median(times):5.1f} ms, worst {max(times):5.1f} ms")


if __name__ == "__main__":
    compare_simulations()
    time_sliders()
