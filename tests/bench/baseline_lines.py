"""What one would write for a file of requests. Usage: baseline_lines.py JSON_LINES"""
import hashlib
import json
import sys

import numpy as np
from baseline import describe

KEYS = ("ttft_ms", "e2e_ms", "input_tokens", "output_tokens")


def main() -> None:
    digest = hashlib.sha256()
    columns: dict[str, list[float]] = {key: [] for key in KEYS}
    with open(sys.argv[1], "rb") as file:
        for line in file:
            digest.update(line)
            request = json.loads(line)
            if request["status"] == "ok":
                for key, column in columns.items():
                    column.append(request[key])
    ttft, e2e, inputs, outputs = map(np.array, columns.values())
    metrics = {"ttft": ttft, "e2e": e2e, "tpot": (e2e - ttft) / (outputs - 1)}
    metrics |= {"input_tokens": inputs, "output_tokens": outputs}
    figures = {name: describe(numbers) for name, numbers in metrics.items()}
    json.dump({"sha256": digest.hexdigest(), "metrics": figures}, sys.stdout)


if __name__ == "__main__":
    main()
