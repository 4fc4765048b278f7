"""Writes invented campaigns, each in two sizes. Usage: growth_inputs.py FOLDER"""
import datetime
import json
import random
import sys
from pathlib import Path

ARCHIVE = Path(__file__).parents[2] / "examples" / "observation-archive.json"
REQUESTS = 400
OUTPUT_TOKENS = 128


def summary(concurrency=16, **recorded):
    rate = random.gauss(1000, 20)
    duration = REQUESTS * OUTPUT_TOKENS / rate
    result = {
        "backend": "vllm",
        "model_id": "invented/model-8b",
        "num_prompts": REQUESTS,
        "request_rate": "inf",
        "max_concurrency": concurrency,
        "duration": duration,
        "completed": REQUESTS,
        "total_input_tokens": REQUESTS * 512,
        "total_output_tokens": REQUESTS * OUTPUT_TOKENS,
        "request_throughput": REQUESTS / duration,
        "output_throughput": rate,
    }
    for name, mean in [("ttft", random.gauss(200, 4)), ("tpot", concurrency * 1000 / rate)]:
        result[f"mean_{name}_ms"] = mean
        result[f"median_{name}_ms"] = 0.95 * mean
        result[f"p99_{name}_ms"] = 1.5 * mean
    return json.dumps({**result, **recorded})


def write_files(folder, files):
    for name, text in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def runs(count):
    """Ten cards at five loads, with more and more repeats."""
    for index in range(count):
        card, load = index % 10, 4 << (index // 10 % 5)
        yield f"card{card}/c{load}/run-{index // 50}.json", summary(load, gpu=f"Card {card}")


def setups(count):
    for index in range(count):
        yield f"seqs{index + 1}.json", summary(max_num_seqs=index + 1)


def models(count):
    for index in range(count):
        yield f"model{index}/result.json", summary(model_id=f"invented/model{index}")


def sides(count):
    for index in range(count):
        side = ("base", "candidate")[index % 2]
        yield f"{side}/{index}.json", summary(max_num_seqs=index // 2 + 1, gpu=side)


def studies(count):
    archive = json.loads(ARCHIVE.read_text())
    study = archive["studies"][0]
    study["runs"] = study["runs"][:4]
    archive["studies"] = [{**study, "id": f"study{index}"} for index in range(count)]
    yield "archive.json", json.dumps(archive)


def nights(count):
    """Two series, whose level steps every hundred nights."""
    for index in range(count):
        night = index // 2
        day = datetime.date(2019, 1, 1) + datetime.timedelta(night)
        result = json.loads(summary(16 << (index % 2), date=f"{day:%Y%m%d}-020000"))
        result["p99_ttft_ms"] *= 1 + night // 100 % 2 / 4
        yield f"{day}-c{result['max_concurrency']}.json", json.dumps(result)


def trials(count):
    """Forty requests each, and a simulator's replay of them."""
    for name in ["sim.csv", *(f"real/trial-{index + 1}.csv" for index in range(count))]:
        rows = [
            f"{index},{index / 2},{512 + index},{OUTPUT_TOKENS},"
            f"{random.gauss(200 + index, 4):.1f},{random.gauss(2200, 40):.1f}\n"
            for index in range(40)
        ]
        header = "request_index,arrival_s,input_tokens,output_tokens,ttft_ms,e2e_ms\n"
        yield name, header + "".join(rows)


def main():
    random.seed(1)
    counts = dict.fromkeys([runs, setups, sides, nights], 5000)
    counts.update({studies: 2000, models: 500, trials: 1000})
    for make, count in counts.items():
        write_files(Path(sys.argv[1], f"small-{make.__name__}"), make(count // 10))
        write_files(Path(sys.argv[1], f"large-{make.__name__}"), make(count))


if __name__ == "__main__":
    main()
