"""Writes the benchmark's invented inputs, each in two sizes. Usage: inputs.py FOLDER"""
import json
import sys
from pathlib import Path

import numpy as np

GAPS_PER_REQUEST = 255
REQUESTS_PER_SECOND = 20
ROWS_PER_TABLE = 25


def stated_statistics(name, seconds):
    times = seconds * 1000
    figures = {"mean": np.mean(times), "median": np.median(times), "std": np.std(times)}
    figures.update({f"p{percent}": np.percentile(times, percent) for percent in (90, 95, 99)})
    return {f"{statistic}_{name}_ms": value for statistic, value in figures.items()}


def stated_peaks(starts, chunk_times):
    """The most chunks in one whole second, and the most requests that touch one."""
    chunk_seconds = (chunk_times - starts.min()).astype(int)
    length = chunk_seconds.max() + 2
    opened = np.bincount((starts - starts.min()).astype(int), minlength=length)
    closed = np.bincount(chunk_seconds[:, -1] + 1, minlength=length)
    return {
        "max_output_tokens_per_s": float(np.bincount(chunk_seconds.ravel()).max()),
        "max_concurrent_requests": int(np.cumsum(opened - closed).max()),
    }


def vllm_result(random, count, concurrency=256):
    """A detailed result whose stated figures are right, so that the whole audit runs."""
    starts = 5000 + np.cumsum(random.exponential(1 / REQUESTS_PER_SECOND, count))
    ttfts = random.lognormal(np.log(0.2), 0.5, count)
    gaps = random.lognormal(np.log(0.02), 0.3, (count, GAPS_PER_REQUEST))
    input_lens = random.integers(64, 2048, count)
    chunk_times = np.cumsum(np.column_stack([starts + ttfts, gaps]), axis=1)
    duration = chunk_times.max() - starts.min()
    input_total = int(input_lens.sum())
    output_total = chunk_times.size
    return {
        "date": "20260301-120000",
        "backend": "vllm",
        "model_id": "invented/model-8b",
        "num_prompts": count,
        "request_rate": REQUESTS_PER_SECOND,
        "max_concurrency": concurrency,
        "duration": duration,
        "completed": count,
        "failed": 0,
        "total_input_tokens": input_total,
        "total_output_tokens": output_total,
        "request_throughput": count / duration,
        "output_throughput": output_total / duration,
        "total_token_throughput": (input_total + output_total) / duration,
        "input_lens": input_lens.tolist(),
        "output_lens": [GAPS_PER_REQUEST + 1] * count,
        "ttfts": ttfts.tolist(),
        "itls": gaps.tolist(),
        "start_times": starts.tolist(),
        "generated_texts": ["An invented reply. " * 8] * count,
        "errors": [""] * count,
        **stated_peaks(starts, chunk_times),
        **stated_statistics("ttft", ttfts),
        **stated_statistics("tpot", gaps.mean(axis=1)),
        **stated_statistics("itl", gaps),
        **stated_statistics("e2el", ttfts + gaps.sum(axis=1)),
    }


def request_columns(random, count):
    ttfts = random.lognormal(np.log(200), 0.5, count)
    output_tokens = random.integers(16, 512, count)
    columns = {
        "request_index": np.arange(count),
        "arrival_s": np.cumsum(random.exponential(1 / REQUESTS_PER_SECOND, count)).round(4),
        "input_tokens": random.integers(64, 2048, count),
        "output_tokens": output_tokens,
        "ttft_ms": ttfts.round(3),
        "e2e_ms": (ttfts + output_tokens * random.lognormal(np.log(20), 0.2, count)).round(3),
        "status": random.choice(["ok", "timeout"], count, p=[0.99, 0.01]),
    }
    return {name: column.tolist() for name, column in columns.items()}


def write_json(path, random, count):
    path.write_text(json.dumps(vllm_result(random, count)))


def write_json_lines(path, random, count):
    columns = request_columns(random, count)
    with path.open("w") as file:
        for row in zip(*columns.values()):
            file.write(json.dumps(dict(zip(columns, row))) + "\n")


def write_csv(path, random, count):
    columns = request_columns(random, count)
    with path.open("w") as file:
        file.write(",".join(columns) + "\n")
        for row in zip(*columns.values()):
            file.write(",".join(map(str, row)) + "\n")


def write_files(path, random, count):
    """A sweep of concurrency, with five runs at each level."""
    path.mkdir(exist_ok=True)
    for index in range(count):
        result = vllm_result(random, 20, concurrency=20 + index // 5)
        (path / f"run-{index:04}.json").write_text(json.dumps(result))


def write_post(path, files, random):
    """Four figures of each file, in tables of 25 rows. One cell in each table is wrong."""
    keys = ["output_throughput", "mean_ttft_ms", "p99_ttft_ms", "median_e2el_ms"]
    head = "\n| Run | Output tok/s | Mean TTFT (ms) | P99 TTFT (ms) | Median E2E (ms) |\n"
    head += "|-|-|-|-|-|\n"
    with path.open("w") as post:
        for index, file in enumerate(sorted(files.iterdir())):
            result = json.loads(file.read_text())
            figures = [result[key] for key in keys]
            if index % ROWS_PER_TABLE == 0:
                post.write(head)
                figures[random.integers(len(keys))] *= 1.5
            post.write(f"| {file.stem} | {' | '.join(f'{figure:.1f}' for figure in figures)} |\n")


def main():
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(1)
    for name, write, count in [
        ("result.json", write_json, 20_000),
        ("requests.jsonl", write_json_lines, 1_000_000),
        ("requests.csv", write_csv, 1_000_000),
        ("files", write_files, 500),
    ]:
        write(folder / f"small-{name}", random, count // 10)
        write(folder / f"large-{name}", random, count)
    for size in ("small", "large"):
        write_post(folder / f"{size}-post.md", folder / f"{size}-files", random)


if __name__ == "__main__":
    main()
