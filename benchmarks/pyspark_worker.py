"""What Worker.java is to the other engines: times the Python package on the steps in a folder."""

import os
import sys
import time
from pathlib import Path

import batchagg
from pyspark.sql import SparkSession


def execute(spark: SparkSession, step: str) -> None:
    words = step.split("\t")
    options = {
        flag[2:].replace("-", "_"): value
        for flag, value in zip(words[::2], words[1::2])
    }
    if os.environ["BENCHMARK_LAUNCH"] == "PYSPARK_DATAFRAME":
        batchagg.aggregate(spark.read.parquet(options.pop("input")), **options).close()
    else:
        batchagg.aggregate(spark, **options).close()


def main() -> None:
    jar, heap, _engine, folder_name, repeats, slow_seconds = sys.argv[1:7]
    least_runs, warming_seconds = sys.argv[7:]
    folder = Path(folder_name)
    settings = {
        "spark.master": "local[*]",
        "spark.jars": jar,
        "spark.driver.memory": heap,
        "spark.driver.extraJavaOptions": "-XX:+UseParallelGC",
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.local.dir": folder_name,
    }
    spark = SparkSession.builder.config(map=settings).getOrCreate()
    steps = (folder / "timed").read_text().splitlines()
    total = 0.0
    for run in range(int(repeats)):
        start = time.perf_counter()
        for step in steps:
            execute(spark, step.replace("{output}", str(folder / f"run-{run}")))
        seconds = time.perf_counter() - start
        with (folder / "times").open("a") as times:
            print(seconds, file=times)
        total += seconds
        warm = run + 1 >= int(least_runs) and total >= float(warming_seconds)
        if warm or seconds > float(slow_seconds):
            break
    spark.stop()


if __name__ == "__main__":
    main()
