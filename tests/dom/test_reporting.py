def test_the_microtask_reports_to_the_browser_with_a_python_traceback(tab):
    tab.python("s = Signal(1); Effect(lambda: 1 / s.value); s.value = 0")
    [error] = tab.take_errors()
    assert "ZeroDivisionError" in error
    assert "line 1, in <lambda>" in error
