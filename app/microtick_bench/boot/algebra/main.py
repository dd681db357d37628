"""An app with a large package of pure Python."""

import sympy
from microtick import Computed, Signal, html, mount

formula = Signal("x**3 + sin(x)")
derivative = Computed(lambda: str(sympy.diff(sympy.sympify(formula.value), sympy.Symbol("x"))))

mount(
    "#app", html(t"<input aria-label=Formula bind:value={formula}> <output>{derivative}</output>")
)
