"""Draws a `RebindingMenu` in the game's pixel art."""

import pygame
from pixel_art import CREAM, GOLD, INK, MIST, PLAYER_COLORS, SLATE, draw_panel, draw_player
from pixel_font import draw_text, wrap_text

from inputframe import translate

COLUMN_LEFTS = (138, 222)
CELL_SIZE = (80, 12)
ROW_HEIGHT = 14


def draw_menu(screen, menu, menu_input):
    draw_panel(screen, pygame.Rect(10, 4, 300, 172), INK, SLATE)
    draw_text(screen, translate("Controls"), (20, 11), GOLD, scale=2)
    titles = (translate("Primary"), translate("Secondary"))
    for left, title in zip(COLUMN_LEFTS, titles, strict=True):
        draw_text(screen, title, (left + CELL_SIZE[0] // 2, 17), MIST, is_centered=True)
    rows = menu.list_rows()
    for index, (player, row) in enumerate(rows):
        player_index = list(menu.players).index(player)
        top = 26 + index * ROW_HEIGHT + player_index * 4
        if index == 0 or rows[index - 1][0] is not player:
            draw_player(screen, player_index, (28, top + 4), scale=2)
            name = translate("Player {number}", number=player_index + 1)
            draw_text(screen, name, (20, top + 28), PLAYER_COLORS[player_index])
        draw_text(screen, row.label, (62, top + 4), PLAYER_COLORS[player_index])
        for column_index, binding in enumerate((row.binding, row.secondary)):
            is_selected = (index, column_index) == (menu.row_index, menu.column_index)
            is_conflict = menu.has_conflict and binding in menu.rebind.conflicts
            text = player.label(binding.control).text if binding.control else "-"
            cell = pygame.Rect((COLUMN_LEFTS[column_index], top), CELL_SIZE)
            text = "?" if is_selected and menu.rebind else text
            _draw_cell(screen, cell, text, is_selected=is_selected, is_conflict=is_conflict)
    reset_cell = pygame.Rect(COLUMN_LEFTS[0], 117, 164, CELL_SIZE[1])
    _draw_cell(screen, reset_cell, translate("Reset all"), is_selected=menu.row_index == len(rows))
    for index, line in enumerate(wrap_text(menu.get_message(), 282)):
        draw_text(screen, line, (20, 135 + index * 9), GOLD if menu.rebind else CREAM)
    draw_text(screen, _format_hint(menu, menu_input), (160, 166), MIST, is_centered=True)


def _draw_cell(screen, cell, text, *, is_selected, is_conflict=False):
    fill_color = GOLD if is_selected else SLATE
    draw_panel(screen, cell, fill_color, GOLD if is_conflict else fill_color)
    text_color = INK if is_selected else CREAM
    draw_text(screen, text, (cell.centerx, cell.top + 4), text_color, is_centered=True)


def _format_hint(menu, menu_input):
    submit, cancel, clear = map(menu_input.prompt, ("submit", "cancel", "clear"))
    if menu.has_conflict:
        return translate("{submit}: confirm   {cancel}: cancel", submit=submit, cancel=cancel)
    if menu.rebind:
        return translate("{cancel}: cancel", cancel=cancel)
    return translate(
        "{submit}: change   {clear}: clear   {cancel}: play",
        submit=submit,
        clear=clear,
        cancel=cancel,
    )
