"""Fit confidence to how often statements are right."""

from sklearn.linear_model import LogisticRegression

from kgbuild.evaluation.scores import Judged
from kgbuild.extraction.confidence import Calibration, log_odds


def calibrate(judged: Judged) -> Calibration:
    """From statements whose confidence is not yet calibrated."""
    right = [label is not None for _, label in judged]
    if len(set(right)) < 2:
        return Calibration()
    fitted = LogisticRegression().fit(
        [[log_odds(statement.confidence or 0)] for statement, _ in judged], right
    )
    return Calibration(round(float(fitted.coef_[0, 0]), 4), round(float(fitted.intercept_[0]), 4))
