"""The talk away from its own server."""

from microtick_talk.lab import links
from playwright.sync_api import expect
from support import Tab, serve, talk_site


def test_one_file_reads_a_blob_and_runs_the_lab_with_storage_blocked(browser, talk_file):
    assert talk_file.stat().st_size < 13_000_000
    url = talk_file.as_uri() + links.encode("print(6 * 7)", "console.log(7 * 8)")
    block = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })"
    with Tab(browser, url, prepare=lambda page: page.add_init_script(block), offline=True) as tab:
        tab.page.click("#lab-run")
        expect(tab.page.locator(".lab-outputs li")).to_have_text(["42", "56"], timeout=60_000)
        result = tab.run("callbacks", quick=True)
        assert result["file"] == "blob"
        assert {row["status"] for row in result["variants"]} == {"ok"}
        assert "a Blob in memory" in tab.page.text_content("#outcome-callbacks")
        assert tab.take_errors() == []


def test_a_folder_runs_from_a_sub_path_and_says_that_its_timer_is_coarse(browser):
    files = {f"some/where/{name}": data for name, data in talk_site().all_files().items()}
    with serve(files) as server, Tab(browser, f"{server.url}some/where/") as tab:
        assert tab.run("headline", updates=100)["blocking"]["writes"] == 300
        assert "coarse" in tab.page.inner_text("#headline")
        assert tab.run("lab", code="print(1)")["output"] == ["1"]
