"""A calibration in the canary's layout, by NumPy and SciPy alone.

Reads {trials, sim, slo} as JSON. A replay is a list of rows with a table's column names, and a row
with an `error` has failed. `slo` is null, or {target, tpot_ms, ttft_ms, ttft_ms_per_token}.
"""

import json
import sys

import numpy as np
from scipy import stats

LATENCIES = ("ttft", "tpot", "e2e")
PERCENTS = (50, 90, 95, 99)
BIASED = ("mean", *(f"p{percent}" for percent in PERCENTS))


def latency(row, name):
    if row.get("error"):
        return None
    if name != "tpot":
        return row[f"{name}_ms"]
    gaps = row["output_tokens"] - 1
    return (row["e2e_ms"] - row["ttft_ms"]) / gaps if gaps > 0 else None


def samples(rows, name, shortest):
    values = [(latency(row, name), row) for row in rows]
    return [
        value for value, row in values if value is not None and row["output_tokens"] >= shortest
    ]


def summary(values):
    percentiles = {f"p{percent}": np.percentile(values, percent) for percent in PERCENTS}
    return {"count": len(values), "mean": np.mean(values), **percentiles, "max": max(values)}


def latency_block(trials, sim, name, shortest=0):
    real = [samples(rows, name, shortest) for rows in trials]
    each = [summary(values) for values in real]
    means = {stat: np.mean([trial[stat] for trial in each]) for stat in BIASED}
    simulated = summary(samples(sim, name, shortest))
    return {
        "real": summary(np.concatenate(real)),
        "real_per_trial": each,
        "real_trial_statistic_mean": means,
        "relative_bias_percent": {s: 100 * (simulated[s] / means[s] - 1) for s in BIASED},
        "sim": simulated,
    }


def passes(row, slo):
    if row.get("error"):
        return False
    allowed = slo["ttft_ms"] + slo["ttft_ms_per_token"] * row["input_tokens"]
    return row["ttft_ms"] <= allowed and (latency(row, "tpot") or 0) <= slo["tpot_ms"]


def verdict(rows, slo):
    passed = sum(passes(row, slo) for row in rows)
    rate = passed / len(rows)
    return {"feasible": rate >= slo["target"], "pass_rate": rate, "passed": passed}


def slo_block(trials, sim, slo):
    real = [verdict(rows, slo) for rows in trials]
    simulated = verdict(sim, slo)
    flips = any(trial["feasible"] != simulated["feasible"] for trial in real)
    return {"feasibility_flip": flips, "real_per_trial": real, "sim": simulated}


def completion_s(row):
    return row["arrival_s"] + (row.get("admission_lag_ms", 0) + row["e2e_ms"]) / 1000


def drain(rows):
    driver = max((row for row in rows if "e2e_ms" in row), key=completion_s)
    last_arrival = max(row["arrival_s"] for row in rows)
    kept = "admission_lag_ms arrival_s e2e_ms input_tokens output_tokens request_index waiting_ms"
    return {
        "last_arrival_s": last_arrival,
        "last_completion_s": completion_s(driver),
        "tail_after_last_arrival_s": completion_s(driver) - last_arrival,
        "tail_driver": {
            "arrival_before_cutoff_s": last_arrival - driver["arrival_s"],
            **{key: driver[key] for key in kept.split() if key in driver},
        },
    }


def cache(rows):
    served = [row for row in rows if not row.get("error")]
    hit = sum(row["cached_tokens"] for row in served)
    queried = sum(row["input_tokens"] for row in served)
    return {"hit_ratio": hit / queried, "hit_tokens": hit, "query_tokens": queried}


def cache_block(trials, sim):
    real = [cache(rows) for rows in trials]
    simulated = cache(sim)
    return {
        "real_hit_ratio_mean": np.mean([trial["hit_ratio"] for trial in real]),
        "real_per_trial": real,
        "sim": {
            "hit_ratio": simulated["hit_ratio"],
            "requests_with_hits": sum(row["cached_tokens"] > 0 for row in sim),
            "total_cached_prefill_tokens": simulated["hit_tokens"],
        },
    }


def canary(trials, sim, slo):
    blocks = {
        "trials": len(trials),
        "latency_ms": {name: latency_block(trials, sim, name) for name in LATENCIES},
        "tpot_by_min_output_tokens": {n: latency_block(trials, sim, "tpot", n) for n in (2, 8, 32)},
    }
    if all("arrival_s" in rows[0] for rows in (*trials, sim)):
        blocks["drain"] = {"real_per_trial": [drain(rows) for rows in trials], "sim": drain(sim)}
    if all("cached_tokens" in rows[0] for rows in (*trials, sim)):
        blocks["prefix_cache"] = cache_block(trials, sim)
    if slo:
        blocks["slo"] = slo_block(trials, sim, slo)
    return blocks


def paired_values(trials, sim, name):
    """What the JSON output says of the pairs, by value id."""
    replays = [
        {row["request_index"]: latency(row, name) for row in rows} for rows in (*trials, sim)
    ]
    indexes = [i for i in replays[0] if all(replay.get(i) is not None for replay in replays)]
    table = np.array([[replay[i] for i in indexes] for replay in replays])
    real, simulated = table[:-1].mean(axis=0), table[-1]
    errors = 100 * (simulated / real - 1)
    worst = np.argmax(np.abs(simulated - real))
    others = np.arange(len(indexes)) != worst
    at_worst = f"value@request={indexes[worst]}"
    values = {
        f"{name}_absolute_error.p50": np.median(np.abs(errors)),
        f"{name}_absolute_error.p90": np.percentile(np.abs(errors), 90),
        f"{name}_error.{at_worst}": errors[worst],
        f"{name}_bias_part.{at_worst}": 100 * (simulated - real)[worst] / real.sum(),
        f"{name}_bias_without.{at_worst}": 100 * (simulated[others].sum() / real[others].sum() - 1),
    }
    if len(trials) > 1:
        means = [np.mean(samples(rows, name, 0)) for rows in trials]
        spreads = 100 * np.ptp(table[:-1], axis=0) / real
        values[f"{name}_request_spread.p50"] = np.median(spreads)
        values[f"{name}_trial_spread.mean@side=real"] = 100 * np.ptp(means) / np.mean(means)
    return values


def pass_interval(rows, slo):
    test = stats.binomtest(verdict(rows, slo)["passed"], len(rows))
    return [100 * end for end in test.proportion_ci(method="wilson")]


def main():
    given = json.load(sys.stdin)
    trials, sim, slo = given["trials"], given["sim"], given.get("slo")
    values = {}
    for name in LATENCIES:
        values.update(paired_values(trials, sim, name))
    result = {"canary": canary(trials, sim, slo), "values": values}
    if slo:
        result["sim_pass_interval"] = pass_interval(sim, slo)
    print(json.dumps(result, default=lambda number: number.item()).replace("NaN", "null"))


main()
