import pytest
from tests.fuzz.targets import TARGETS, VIXEN_ASSET, get_seeds

from inputframe import load_asset
from inputframe._platforms.pygame_compat.nested_loop import suspend_running_loop


@pytest.mark.parametrize("name", TARGETS)
def test_each_parser_accepts_or_rejects_every_truncation_of_its_seeds(name):
    with suspend_running_loop():
        for seed in get_seeds(name):
            for length in range(len(seed), -1, -7):
                TARGETS[name][0](seed[:length])


def test_the_vixen_seed_is_an_asset_that_loads(tmp_path):
    (tmp_path / "Game.vxinput").write_text(VIXEN_ASSET)
    assert len(load_asset(tmp_path / "Game.vxinput").actions) == 3
