from collections.abc import Collection, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from spacy_geosocial.trends.forecasting.fitted import Fitted


class Forecaster(RegressorMixin, BaseEstimator):
    """`forecast` as a scikit-learn estimator, from times to counts."""

    def __init__(
        self, kernels: Collection[str] | None = None, periods: Sequence[Any] | None = None, combine: bool = True
    ) -> None:
        self.kernels = kernels
        self.periods = periods
        self.combine = combine

    def fit(self, times: Any, counts: Any) -> Self:
        self.fitted_ = Fitted(pd.Series(np.asarray(counts), pd.Index(times)), self.kernels, self.periods, self.combine)
        self.pattern_, self.kernels_ = self.fitted_.pattern, self.fitted_.parts
        return self

    def predict(self, times: Any) -> np.ndarray:
        return self.predict_interval(times)["expected"].to_numpy()

    def predict_interval(self, times: Any) -> pd.DataFrame:
        check_is_fitted(self)
        return self.fitted_.at(pd.Index(times))
