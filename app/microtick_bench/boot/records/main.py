"""An app with compiled packages. It uses each of them before its first view."""

import httpx2
import numpy as np
from microtick import Signal, html, mount
from pydantic import BaseModel


class Series(BaseModel):
    name: str
    values: list[float]


client = httpx2.AsyncClient()
series = Signal(Series.model_validate_json('{"name": "rain", "values": [1, 2, 6]}'))

mount("#app", html(t"<output>{(lambda: np.mean(series.value.values))}</output>"))
