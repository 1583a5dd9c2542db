"""Tests for file import and export in the browser."""

import pytest

START_IMPORT = """
from inputframe import StoreError
async def import_or_get_error():
    try:
        return await host.__wrapped__.platform.import_file("bindings.json", 8)
    except StoreError as error:
        return str(error)
import_task = asyncio.create_task(import_or_get_error())"""


@pytest.mark.only_browser("chromium")  # Playwright gets no download event in stock Firefox.
def test_export_downloads_the_exact_bytes(instrumented_game):
    with instrumented_game.page.expect_download() as download:
        instrumented_game.run_python(
            "host.__wrapped__.platform.export_file('bindings.json', 'é\\n')"
        )
    assert download.value.suggested_filename == "bindings.json"
    assert download.value.path().read_bytes() == "é\n".encode()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"\xef\xbb\xbf{}", "{}"),
        (b"123456789", "The imported file exceeds the limit of 8 bytes."),
        (b"\xff\xfe", "The imported file is not valid UTF-8."),
        (None, None),
    ],
)
def test_import_returns_the_text_or_raises_a_specific_error(instrumented_game, data, expected):
    instrumented_game.keyboard.press("k")  # A file chooser needs user activation.
    with instrumented_game.page.expect_file_chooser() as chooser:
        instrumented_game.run_python(START_IMPORT)
    if data is None:
        chooser.value.element.dispatch_event("cancel")
    else:
        chooser.value.set_files({"name": "a.json", "mimeType": "text/plain", "buffer": data})
    assert instrumented_game.run_python("await import_task") == expected
