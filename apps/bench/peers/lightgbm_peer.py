"""LightGBM's side of the trainer benchmark, and the CSV files that both sides read.

    lightgbm_peer.py prepare flights|fashion SOURCE FOLDER
    lightgbm_peer.py train flights|fashion FOLDER THREADS ROUNDS     (prints one line of JSON)
    lightgbm_peer.py score MODEL CALLS                               (prints microseconds a row)
"""

import gzip
import json
import sys
import time

import lightgbm
import numpy
import pandas


def flights(source):
    """Is a flight more than 15 minutes late? Every fifth row is held out."""
    raw = pandas.read_parquet(source)
    when = raw["date"].dt
    table = pandas.DataFrame({"day_of_year": when.dayofyear, "weekday": when.weekday, "hour": when.hour})
    table = table.join(raw[["distance", "origin", "destination"]])
    table["label"] = (raw["delay"] > 15).astype(int)
    held_out = table.index % 5 == 0
    return table[~held_out], table[held_out]


def fashion(source):
    def read(name, header):
        with gzip.open(f"{source}/{name}-ubyte.gz") as file:
            return numpy.frombuffer(file.read(), numpy.uint8, offset=header)

    def part(name):
        table = pandas.DataFrame(read(f"{name}-images-idx3", 16).reshape(-1, 784)).add_prefix("pixel")
        return table.assign(label=read(f"{name}-labels-idx1", 8))

    return part("train"), part("t10k")


def prepare(name, source, folder):
    for part, table in zip(("train", "test"), {"flights": flights, "fashion": fashion}[name](source)):
        table.to_csv(f"{folder}/{name}-{part}.csv", index=False)


def train(name, folder, threads, rounds):
    binary = name == "flights"
    parameters = {"objective": "binary"} if binary else {"objective": "multiclass", "num_class": 10}
    parameters.update(num_threads=int(threads), verbose=-1)

    def read(part):
        types = {"origin": "category", "destination": "category"} if binary else None
        table = pandas.read_csv(f"{folder}/{name}-{part}.csv", dtype=types)
        return table, table.pop("label").to_numpy()

    began = time.perf_counter()
    dataset = lightgbm.Dataset(*read("train"), params=parameters).construct()
    loaded = time.perf_counter()
    model = lightgbm.train(parameters, dataset, int(rounds))
    boosted = time.perf_counter()

    table, labels = read("test")
    predicted = model.predict(table)
    if binary:
        ranks, positives = pandas.Series(predicted).rank().to_numpy(), int(labels.sum())
        quality = (ranks[labels == 1].sum() - positives * (positives + 1) / 2) / positives / (len(labels) - positives)
    else:
        quality = (predicted.argmax(axis=1) == labels).mean()
    print(json.dumps({"loading": loaded - began, "boosting": boosted - loaded, "quality": float(quality)}))


def score(path, calls):
    model = lightgbm.Booster(model_file=path)
    rows = [numpy.array([[at % 180, at % 7, at % 24, at % 2000, 1, 2]], float) for at in range(int(calls))]
    began = time.perf_counter()
    for row in rows:
        model.predict(row, num_threads=1)
    print(1e6 * (time.perf_counter() - began) / len(rows))


if __name__ == "__main__":
    {"prepare": prepare, "train": train, "score": score}[sys.argv[1]](*sys.argv[2:])
