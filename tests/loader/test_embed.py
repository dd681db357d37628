from commands import microtick, plain_server, refusal, write

POST = """<!doctype html><html lang="fr" class="blog"><title>A post</title>
<script>const globalsBefore = Reflect.ownKeys(window).map(String);</script>
<p>Words</p><div id="app"></div><script type="module" src="../widget/microtick.js"></script>"""


def test_a_script_tag_runs_the_app_and_leaves_the_page_alone(browser, app, tmp_path):
    done = microtick("build", app, "--embed", "--out", tmp_path / "widget")
    assert '<script type="module" src="widget/microtick.js">' in done.stdout
    write(tmp_path, {"posts/one.html": POST})
    with plain_server(tmp_path) as url, browser.new_page() as page:
        page.goto(f"{url}posts/one.html")
        page.wait_for_selector("script[data-state=ready]", state="attached")
        page.click("text=Add one")
        assert "1 doubled is 2" in page.inner_text("#app")
        assert page.evaluate("document.documentElement.getAttributeNames()") == ["lang", "class"]
        assert page.evaluate("document.styleSheets.length") == 0
        added = page.evaluate(
            "Reflect.ownKeys(window).map(String).filter((key) => !globalsBefore.includes(key))"
        )
        assert [name for name in added if "playwright" not in name and "__pw" not in name] == []


def test_it_is_never_one_file(app, tmp_path):
    done = microtick("build", app, "--embed", "--out", tmp_path / "a.html")
    assert "--embed writes a folder" in refusal(done)
