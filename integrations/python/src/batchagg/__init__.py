"""Fast, exact aggregation of PySpark DataFrames, by batchagg's Java API."""

from batchagg._errors import (
    BatchAggError,
    InvalidJobError,
    RefusedDataError,
    SetupError,
)
from batchagg._options import OptionValue
from batchagg._run import Result, Summary, aggregate, merge

__all__ = [
    "BatchAggError",
    "InvalidJobError",
    "OptionValue",
    "RefusedDataError",
    "Result",
    "SetupError",
    "Summary",
    "aggregate",
    "merge",
]
