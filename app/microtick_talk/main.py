from microtick_talk.page import start

await start()  # type: ignore[top-level-await]  # noqa: F704
