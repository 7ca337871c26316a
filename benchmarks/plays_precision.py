"""Whether a transformer fine-tuned in bfloat16 scores as it does in float32, and how much sooner.

Multilingual DistilBERT, the quickest of the three models of full size, is fine-tuned for one epoch
on the first 512 tokens of every training character. The first two runs differ only in precision.
The third is the yardstick: it has another seed, and so another head, order of batches and dropout.
All are scored on the validation characters. Times are processor time on one core, with loading.

It needs the plays in the cache, the `transformer` extra, and about an hour.
"""

import pandas as pd

from benchmarks.printing import against, interval, paragraph, table
from benchmarks.timing import timed
from genderlens.core.errors import MissingResource
from genderlens.plays import TransformerClassifier
from genderlens.plays.classifiers.hardware import best_device, fastest_precision
from genderlens.plays.passages.evaluation import score_row
from genderlens.plays.study import fine_tuning
from genderlens.plays.study.corpus import Study
from genderlens.plays.study.experiments import dealt_passages

MODEL = "distilbert/distilbert-base-multilingual-cased"
RUNS = (("float32", 0), ("bfloat16", 0), ("bfloat16", 1))  # precision and seed


def trained(parts: pd.DataFrame, precision: str, seed: int) -> tuple[pd.DataFrame, float]:
    """The predictions for the validation characters, and the seconds of training."""
    training, checked = (parts[parts.part == part] for part in ("training", "validation"))
    classifier = TransformerClassifier(
        MODEL,
        config=fine_tuning.MODELS[MODEL],
        **fine_tuning.SETTINGS,
        **fine_tuning.FULL_DEPTH,
        epochs=1,
        precision=precision,
        random_state=seed,
    )
    _, seconds = timed(lambda: classifier.fit(training.masked, training.gender))
    return checked.assign(p_female=classifier.p_female(checked.masked)), seconds


def cells(found: pd.DataFrame, baseline: pd.DataFrame) -> tuple[str, ...]:
    score = score_row(found)
    changed = ((found.p_female >= 0.5) != (baseline.p_female >= 0.5)).sum()
    return (
        interval(score["f1"], score["low"], score["high"]),
        f"{fine_tuning.losses(found, 'part').item():.3f}",
        f"{(found.p_female - baseline.p_female).abs().mean():.3f}",
        f"{changed} of {len(found)}",
    )


def main() -> None:
    if fastest_precision(best_device()) != "bfloat16":
        raise MissingResource("This processor has no instructions for bfloat16.")
    study = Study()
    parts = dealt_passages(study.prepared, "character", study.seed)
    found, seconds = zip(*(trained(parts, *run) for run in RUNS), strict=True)
    scores = ["Macro-F1", "Log loss", "Mean change in `p_female`", "Verdicts changed"]
    table(
        ["Precision", "Seed", "Training", *scores],
        [
            (*run, f"{taken / 60:.1f} min", *cells(predictions, found[0]))
            for run, predictions, taken in zip(RUNS, found, seconds, strict=True)
        ],
    )
    gain = seconds[0] / seconds[1]
    paragraph(f"bfloat16 is {gain:.2f}× as fast. {against('2×', gain >= 2)}.")


if __name__ == "__main__":
    main()
