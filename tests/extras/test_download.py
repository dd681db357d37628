import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("content", "saved"),
    [
        ("__import__('io').StringIO('é')", "é".encode()),
        ("__import__('io').BytesIO(b'ab')", b"ab"),
        ("'é\\r\\n'", "é\r\n".encode()),
        ("b'\\xff\\0'", b"\xff\0"),
    ],
)
def test_text_and_bytes_are_saved_as_they_are(tab, content, saved):
    with tab.page.expect_download() as pending:
        tab.python(f"download('mes données.csv', {content})")
    assert (pending.value.suggested_filename, pending.value.path().read_bytes()) == (
        "mes données.csv",
        saved,
    )


def test_importing_microtick_loads_none_of_the_extras():
    script = "import microtick, sys; print(sorted({m.split('.')[1] for m in sys.modules if m.startswith('microtick.')}))"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert loaded.strip() == "['bridge', 'dom', 'loop', 'reactive']"
