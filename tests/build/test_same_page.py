"""A page looks the same served, in a folder and in one file, however its files were saved."""

import io
import wave

import pytest
from commands import plain_server, write
from microtick.build import apps
from microtick.build.archives import unpack
from microtick.build.output.export import export
from microtick.build.output.markup import Markup
from microtick.build.output.site import with_loader
from support import Tab, serve

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>'
PAGE = """<!-- <head> <html> -->
<!doctype html>
<html lang="en"><head><meta charset="windows-1252"><title><img src="a.svg"></title>
<link title="a > b" rel="alternate" href="a.svg">
<link rel=stylesheet href=STYLE.CSS><link rel=stylesheet href=wide.css>
<link rel=stylesheet href=latin.css>
<style>/* url(a.svg) */ #set { background: image-set("a.svg" 1x) } #set::after { content: "url(a.svg)" }</style>
</head><body><main id="app"></main>
<img alt="1 > 0" srcset="a,b.svg 1x"><img srcset="a.svg, missing.svg 2x">
<p id="imported"></p><p id="wide"></p><p id="latin"></p><p id="set"></p>
<pre>

é url(a.svg)</pre><textarea><img src="a.svg"></body></textarea>
<script>const markup = '<img src="a.svg"></body>';</script>
</body></html>
<!-- <body>old</body> -->"""
FILES = {
    "index.html": PAGE,
    "a.svg": PICTURE,
    "a,b.svg": PICTURE,
    "STYLE.CSS": '@IMPORT /* first */ "deep/more.css";',
    "deep/more.css": '@import "../STYLE.CSS"; #imported::after { content: "é" }',
    "wide.css": '#wide::after { content: "é" }'.encode("utf-16"),
    "latin.css": '@charset "iso-8859-1"; #latin::after { content: "é" }'.encode("latin-1"),
}
SEEN = """async () => {
    const one = (selector) => document.querySelector(selector);
    const [, url] = getComputedStyle(one("#set")).backgroundImage.match(/url\\("(.*?)"/);
    const pictures = [...document.images, Object.assign(new Image(), { src: url })];
    await Promise.all(pictures.map((picture) => picture.decode()));
    return {
        widths: pictures.map((picture) => picture.naturalWidth),
        styled: [...document.querySelectorAll("p[id]")].map((p) => getComputedStyle(p, "::after").content),
        texts: [document.title, one("pre").textContent, one("textarea").value, markup],
        mode: document.compatMode,
    };
}"""
EXPECTED = {
    "widths": [7, 7, 7],
    "styled": ['"é"', '"é"', '"é"', '"url(a.svg)"'],
    "texts": ['<img src="a.svg">', "\né url(a.svg)", *['<img src="a.svg"></body>'] * 2],
    "mode": "CSS1Compat",
}


def test_served_in_a_folder_and_in_one_file(browser, app, tmp_path):
    write(app, FILES)
    site = apps.build(app)
    export(site, tmp_path / "site")
    export(site, tmp_path / "one.html")
    with serve(site.all_files()) as server, plain_server(tmp_path / "site") as folder:
        for url in (server.url, folder, (tmp_path / "one.html").as_uri()):
            with Tab(browser, url) as tab:
                assert tab.page.evaluate(SEEN) == EXPECTED, url


def test_a_page_that_is_not_edited_stays_to_the_letter():
    for page in (PAGE, PAGE.replace("\n", "\r\n"), "", "a & b <", "<style>p {", "<svg><a/></svg>"):
        assert str(Markup(page)) == page


@pytest.mark.parametrize("end", ["<!-- never closed", "<p title='never closed", "<p>text &"])
def test_the_loader_is_not_swallowed_by_what_a_page_leaves_open(end):
    page = with_loader(Markup(f"<p>Hello</p>{end}"), {}, "<b></b>")
    assert Markup(page).find("b")


SPRITE = """<svg xmlns="http://www.w3.org/2000/svg"><symbol id="a"><rect width="7" height="7"/></symbol></svg>"""
LINKS = """<!doctype html><html><body><main id="app"></main>
<svg><use href="icons.svg#a"/><use xlink:href="icons.svg#a"/></svg>
<a download href="data/my rows.csv">1</a><a href="data/my rows.csv">2</a>
<a download="own.csv" href="data/my rows.csv">3</a>"""


def test_in_one_file_a_sprite_is_drawn_and_a_download_has_its_name(browser, app, tmp_path):
    main = (
        'from microtick import *\nmount("#app", html(t"<svg><use href={\'icons.svg#a\'} /></svg>"))'
    )
    files = {"index.html": LINKS, "main.py": main, "icons.svg": SPRITE, "data/my rows.csv": "a,b"}
    write(app, files)
    export(apps.build(app), tmp_path / "one.html")
    with Tab(browser, (tmp_path / "one.html").as_uri()) as tab:
        widths = "[...document.querySelectorAll('use')].map((use) => use.getBBox().width)"
        tab.page.wait_for_function(f"{widths}.join() === '7,7,7'", timeout=5000)
        for text, name in (("1", "my rows.csv"), ("2", "my rows.csv"), ("3", "own.csv")):
            with tab.page.expect_download() as download:
                tab.page.click(f"text={text}")
            assert (download.value.suggested_filename, download.value.path().read_text()) == (
                name,
                "a,b",
            )


IN_CODE = """import js
from microtick import *

def save(attached):
    link = js.document.createElement("a")
    link.href, link.download = "rows.csv", "out.csv"
    if attached:
        js.document.body.append(link)
    link.click()
    link.remove()

async def play():
    sound, picture = js.Audio.new("beep.wav"), js.Image.new()
    picture.src = "a.svg"
    js.window.picture = picture
    await sound.play()
    js.window.played = sound.duration

mount("#app", html(t'''<button onclick={(lambda: save(True))}>attached</button>
<button onclick={(lambda: save(False))}>loose</button><button onclick={play}>play</button>
<a href="docs/">folder</a>'''))
"""


def test_in_one_file_elements_made_in_code_and_a_folder_find_their_files(browser, app, tmp_path):
    sound = io.BytesIO()
    with wave.open(sound, "wb") as writer:
        writer.setparams((1, 2, 8000, 0, "NONE", ""))
        writer.writeframes(bytes(16000))
    files = {"rows.csv": "a,b", "a.svg": PICTURE, "docs/index.html": "<h1>Inner</h1>"}
    write(app, files | {"main.py": IN_CODE, "beep.wav": sound.getvalue()})
    export(apps.build(app), tmp_path / "one.html")
    with Tab(browser, (tmp_path / "one.html").as_uri()) as tab:
        for text in ("attached", "loose"):
            with tab.page.expect_download() as download:
                tab.page.click(f"button:text('{text}')")
            saved = download.value
            assert (saved.suggested_filename, saved.path().read_text()) == ("out.csv", "a,b")
        tab.page.click("button:text('play')")
        tab.page.wait_for_function("window.played === 1 && picture.naturalWidth === 7")
        assert tab.take_errors() == []
        tab.page.click("a:text('folder')")
        assert tab.page.inner_text("h1") == "Inner"


def test_media_is_left_to_the_browser(app):
    write(app, dict.fromkeys(["a.flac", "b.M4A", "c.opus", "d.ogv", "e.mkv", "f.apng"], ""))
    assert set(unpack(apps.build(app).files["microtick-runtime/app.zip"])) == {"main.py"}
