"""Tests for routing of four pads, two with the same model id, to their players."""

from itertools import permutations
from pathlib import Path

PARTY_GAME = Path(__file__).parent / "games" / "party"
DUPLICATE_MODEL = "Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)"
MODELS = ["xinput", DUPLICATE_MODEL, DUPLICATE_MODEL, "057e-2009-Pro Controller"]


def find_affected_players(game, pad):
    """Actuate the stick and buttons of `pad`. Return the affected player indexes in `game`."""
    pad.tilt("leftStick", 1, 0)
    pad.press("buttonSouth")
    pad.press("rightTrigger")
    game.step()
    frames = game.state()["frames"]
    pad.tilt("leftStick", 0, 0)
    pad.release("buttonSouth")
    pad.release("rightTrigger")
    game.step()
    player_flags = [
        (frame["move"] != [0, 0], frame["jump"]["held"], frame["fire"]["held"]) for frame in frames
    ]
    assert all(all(flags) or not any(flags) for flags in player_flags)
    return [player for player, flags in enumerate(player_flags) if any(flags)]


def join_four_players(game):
    pads = [game.plug_pad(model) for model in MODELS]
    pads[0].tap("buttonSouth")
    for player_count, pad in enumerate(pads[1:], start=2):
        pad.press("buttonSouth")
        game.step()
        frames = game.state()["frames"]
        assert [frame["jump"]["pressed"] for frame in frames] == [False] * player_count
        pad.release("buttonSouth")
    game.step()
    return pads


def test_each_pad_joins_as_one_player_and_reconnects_to_that_player_at_a_new_index(open_game):
    game = open_game(PARTY_GAME)
    pads = join_four_players(game)
    assert [find_affected_players(game, pad) for pad in pads] == [[0], [1], [2], [3]]

    for first, second in permutations(range(4), 2):
        indices = pads[first].index, pads[second].index
        for player in (first, second):
            pads[player].press("rightTrigger")
            game.step()
            pads[player].unplug()
            game.step()
            fire = game.state()["frames"][player]["fire"]
            assert (fire["interrupted"], fire["released"]) == (True, False)
        assert game.state()["dropped"] == sorted((first, second))
        pads[first].plug(indices[1])
        pads[second].plug(indices[0])
        assert game.state()["dropped"] == []
        assert [find_affected_players(game, pad) for pad in pads] == [[0], [1], [2], [3]]


def test_identical_pad_that_reuses_an_index_within_a_frame_preserves_its_player(
    open_game,
):
    game = open_game(PARTY_GAME)
    pads = join_four_players(game)
    pads[0].unplug()
    pads[2].unplug()
    pads[2].plug(0)
    assert game.state()["dropped"] == [0]
    assert [find_affected_players(game, pad) for pad in pads[1:]] == [[1], [2], [3]]
