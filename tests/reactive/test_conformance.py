from support import TESTS, bundle


def test_every_scored_case_of_the_cross_library_suite_passes(tab, tmp_path):
    tab.page.add_script_tag(path=bundle(TESTS / "fixtures" / "conformance.js", tmp_path))
    results = tab.page.evaluate("runSuite()")
    assert {name: result for name, result in results.items() if result != "passed"} == {}
    assert len(results) == 163
