// @ts-nocheck
// Says why when the loader itself does not load. A classic script, since browsers run those from
// file:// and under a wrong MIME type, where they refuse a module.
{
  const guard = document.currentScript;
  const fail = async (message) => {
    if (document.readyState === "loading")
      await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed));
    const status =
      document.querySelector("[data-microtick-status]") ??
      document.body.insertBefore(document.createElement("p"), document.body.firstChild);
    document.documentElement.dataset.state = "failed";
    status.toggleAttribute("data-microtick-status", true);
    status.role = "alert";
    status.textContent = message;
  };
  addEventListener(
    "error",
    ({ target }) => {
      if (target !== guard.nextElementSibling) return;
      clearTimeout(stalled);
      fail(
        location.protocol === "file:"
          ? "This folder needs a web server: run `python -m http.server` in it. " +
              "`microtick build --out app.html` makes one file that opens by double-click."
          : `${target.src} is missing, or has the wrong MIME type: it must be text/javascript.`,
      );
    },
    true,
  );
  const stalled = setTimeout(() => {
    if (!globalThis.microtickHost) fail("Loading boot.js has stalled. Reload the page.");
  }, 45_000);
}
