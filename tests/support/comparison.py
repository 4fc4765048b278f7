"""Welch's test on the logarithms of per-run figures, and Holm's adjustment, by NumPy and SciPy.

Reads {base, candidate} as JSON: for each side, a list of runs, each a list of samples.
"""

import json
import sys

import numpy as np
from scipy import stats

FIGURES = {
    "mean": np.mean,
    "p50": np.median,
    "p95": lambda values: np.percentile(values, 95),
    "p99": lambda values: np.percentile(values, 99),
}


def compare(figure, base, candidate):
    sides = [np.log([figure(run) for run in runs]) for runs in (base, candidate)]
    pooled = [figure(np.concatenate(runs)) for runs in (base, candidate)]
    variances = [np.var(side, ddof=1) / len(side) for side in sides]
    degrees = sum(variances) ** 2 / sum(v**2 / (len(s) - 1) for v, s in zip(variances, sides))
    error = np.sqrt(sum(variances))
    margin = stats.t.ppf(0.975, degrees) * error
    low, high = sorted([np.log(pooled[1] / pooled[0]), sides[1].mean() - sides[0].mean()])
    return {
        "base": pooled[0],
        "candidate": pooled[1],
        "interval": [100 * np.expm1(low - margin), 100 * np.expm1(high + margin)],
        "p_value": 2 * stats.t.sf(max(low, -high, 0) / error, degrees),
        "welch": stats.ttest_ind(*sides, equal_var=False).pvalue,
    }


def main():
    sides = json.load(sys.stdin)
    results = {name: compare(figure, **sides) for name, figure in FIGURES.items()}
    json.dump(results, sys.stdout)


main()
