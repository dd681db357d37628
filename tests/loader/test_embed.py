import os

from commands import microtick, plain_server, refusal, write
from microtick.build import apps
from microtick.build.output.export import export
from microtick.loader import PATHS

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


TWO = """<!doctype html><link rel="stylesheet" href="{0}good/style.css">
<script type="module" async src="{0}good/microtick.js"></script>
<script type="module" src="{0}bad/microtick.js"></script>
<p id="good" data-microtick-status>Wait</p><div id="app"></div><p id="bad" data-microtick-status></p>"""


def test_embeds_from_another_origin_have_a_status_each_and_follow_a_rebuild(browser, app, tmp_path):
    def build(colour):
        write(app, {"style.css": f"body {{ color: {colour} }}"})
        export(apps.build(app), tmp_path / "good", embed=True)

    def settled():
        for state in ("ready", "failed"):
            page.wait_for_selector(f"script[data-state={state}]", state="attached")

    build("red")
    os.utime(tmp_path / "good" / "style.css", (1e9, 1e9))  # so that the browser keeps it
    script = (tmp_path / "good" / "microtick.js").read_bytes()
    write(tmp_path, {"bad/microtick.js": script, f"bad/{PATHS['embedConfig']}": "<!doctype html>"})
    with (
        plain_server(tmp_path, {"Access-Control-Allow-Origin": "*"}) as other,
        plain_server(tmp_path) as url,
        browser.new_page() as page,
    ):
        write(tmp_path, {"index.html": TWO.format(other)})
        page.goto(url)
        settled()
        assert page.inner_text("#good") == ""
        assert "the server sent a page in its place" in page.inner_text("#bad")
        build("blue")
        page.reload()
        settled()
        page.wait_for_function("getComputedStyle(document.body).color === 'rgb(0, 0, 255)'")


def test_it_is_never_one_file(app, tmp_path):
    done = microtick("build", app, "--embed", "--out", tmp_path / "a.html")
    assert "--embed writes a folder" in refusal(done)
