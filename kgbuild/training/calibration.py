"""Fit confidence to how often statements are right."""

from collections.abc import Sequence

from sklearn.linear_model import LogisticRegression

from kgbuild.core.statements import Statement
from kgbuild.extraction.confidence import Calibration, log_odds


def calibrate(judged: Sequence[tuple[Statement, bool]]) -> Calibration:
    """From uncalibrated statements, each with whether it is right."""
    right = [is_right for _, is_right in judged]
    if len(set(right)) < 2:
        return Calibration()
    fitted = LogisticRegression().fit(
        [[log_odds(statement.confidence or 0)] for statement, _ in judged], right
    )
    return Calibration(round(float(fitted.coef_[0, 0]), 4), round(float(fitted.intercept_[0]), 4))
