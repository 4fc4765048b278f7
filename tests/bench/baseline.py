"""What one would write without inquest. Usage: baseline.py VLLM_RESULT"""
import hashlib
import json
import sys

import numpy as np

PERCENTS = (50, 90, 95, 99)


def describe(numbers: np.ndarray) -> dict[str, float]:
    percentiles = zip(PERCENTS, np.percentile(numbers, PERCENTS))
    return {"mean": numbers.mean(), "std": numbers.std(), **{f"p{p}": at for p, at in percentiles}}


def main() -> None:
    with open(sys.argv[1], "rb") as file:
        content = file.read()
    result = json.loads(content)
    ttft = np.array(result["ttfts"])
    gaps = [np.array(request) for request in result["itls"]]
    e2e = ttft + np.array([request.sum() for request in gaps])
    tpot = (e2e - ttft) / (np.array(result["output_lens"]) - 1)
    metrics = {"ttft": ttft, "itl": np.concatenate(gaps), "tpot": tpot, "e2e": e2e}
    json.dump(
        {
            "sha256": hashlib.sha256(content).hexdigest(),
            "metrics": {name: describe(seconds * 1000) for name, seconds in metrics.items()},
        },
        sys.stdout,
    )


if __name__ == "__main__":
    main()
