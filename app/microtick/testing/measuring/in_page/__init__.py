"""The scripts that a measurement runs in the page."""

from pathlib import Path

IN_PAGE = Path(__file__).parent
OWN_SCRIPTS = "microtick-testing/"


def script(name: str, statement: str, folder: Path = IN_PAGE) -> str:
    """`statement`, in which SCRIPT stands for the default export of a script in `folder`.

    A trace and a profile know the script by its URL, which starts with OWN_SCRIPTS.
    """
    source = (folder / f"{name}.js").read_text("utf-8").replace("export default ", "", 1)
    return (
        f"void ({statement.replace('SCRIPT', f'({source})')})\n//# sourceURL={OWN_SCRIPTS}{name}.js"
    )
