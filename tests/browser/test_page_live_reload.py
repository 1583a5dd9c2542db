"""Tests for page reloads under `inputframe play` when source files change."""

from playwright.sync_api import expect

TIMEOUT_SECONDS = 60


def test_each_save_reloads_and_errors_show_in_page_and_terminal_until_fixed(
    create_game, create_keyed_source, start_play_command, open_game
):
    game_directory = create_game({"main.py": create_keyed_source()})
    wait_for_line = start_play_command(game_directory)
    game = open_game(url=wait_for_line("Play at").split()[-1], expect_error=True)
    alert = game.page.get_by_role("alert")

    def save_main(source):
        (game_directory / "main.py").write_text(source)

    save_main("def broken(:\n")
    wait_for_line("main.py:1: SyntaxError")
    expect(alert).to_contain_text("def broken(:", timeout=TIMEOUT_SECONDS * 1000)

    save_main("crabs = 1 / 0\n")
    expect(alert).to_contain_text("crabs = 1 / 0", timeout=TIMEOUT_SECONDS * 1000)
    wait_for_line("ZeroDivisionError")

    with game.page.expect_navigation():
        save_main(create_keyed_source("state['edited'] = True"))
    game.step()
    game.tap("Space")
    assert game.state() == {"presses": 1, "edited": True}
    expect(alert).to_be_hidden()
