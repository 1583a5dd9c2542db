"""Tests for Driftlands in a browser, driven by real keyboard and mouse events and a virtual
gamepad.
"""

from math import dist

import pytest


class KeyboardMouseDriver:
    def __init__(self, game):
        self.game = game
        self.keys = {"play": "Enter", "dash": "Space", "revive": "e", "bag": "Tab"}
        self.keys |= {"build": "b", "menu": "Escape"}
        self.buttons = {"strike": "left", "place": "left", "demolish": "right"}

    def set_button(self, action, is_down=True):
        if action in self.buttons:
            send_event = self.game.mouse.down if is_down else self.game.mouse.up
            send_event(button=self.buttons[action])
        else:
            self._set_key(self.keys[action], is_down)

    def set_movement(self, x, y):
        for key, amount in (("d", x), ("a", -x), ("s", y), ("w", -y)):
            self._set_key(key, amount > 0.38)

    def aim_at_target(self, target):
        camera = self.game.state()["camera"]
        self.game.mouse.move(
            *((target[axis] - camera["corner"][axis]) * camera["scale"] for axis in (0, 1))
        )

    def _set_key(self, key, is_down):
        if is_down:
            self.game.keyboard.down(key)
        else:
            self.game.keyboard.up(key)


class GamepadDriver:
    def __init__(self, game):
        self.game = game
        self.pad = game.plug_pad()
        self.buttons = {"play": "buttonSouth", "place": "buttonSouth", "revive": "buttonWest"}
        self.buttons |= {"strike": "rightTrigger", "dash": "leftTrigger", "bag": "buttonNorth"}
        self.buttons |= {"build": "dpad/up", "demolish": "dpad/down", "menu": "start"}

    def set_button(self, action, is_down=True):
        self.pad.set(self.buttons[action], float(is_down))

    def set_movement(self, x, y):
        self.pad.tilt("leftStick", x, y)

    def aim_at_target(self, target):
        self.pad.tilt("rightStick", *get_direction_to(self.game, target))


def get_position(game, survivor_name="player"):
    state = game.state()[survivor_name]
    return state["x"], state["y"]


def get_direction_to(game, target):
    origin = get_position(game)
    return [(target[axis] - origin[axis]) / dist(origin, target) for axis in (0, 1)]


def tap_action(driver, action):
    driver.set_button(action)
    frame = driver.game.step()
    driver.set_button(action, is_down=False)
    driver.game.step()
    return frame


def walk_to_target(driver, target):
    for _ in range(40):
        if dist(get_position(driver.game), target) < 1.5:
            return driver.set_movement(0, 0)
        driver.set_movement(*get_direction_to(driver.game, target))
        driver.game.step(dt=0.1)
    raise AssertionError(f"did not reach {target} within 40 frames")


def harvest_item(driver, item):
    game = driver.game
    node_positions = [node["at"] for node in game.state()["nodes"] if node["item"] == item]
    origin = get_position(game)
    target = min(node_positions, key=lambda target: dist(target, origin))
    walk_to_target(driver, target)
    for _ in range(3):
        driver.aim_at_target(target)
        tap_action(driver, "strike")
        game.step(3, dt=0.1)
    return target


def prepare_campfire_build(driver):
    """Use `driver` to gather a campfire's cost, enter build mode and aim at an empty tile."""
    tap_action(driver, "play")
    harvest_item(driver, "wood")
    build_position = harvest_item(driver, "stone")
    assert tap_action(driver, "build")["build_mode_active"]
    driver.aim_at_target(build_position)
    return build_position


@pytest.fixture
def game(open_game):
    return open_game(fragment="seed=7")


@pytest.mark.parametrize("driver_class", [KeyboardMouseDriver, GamepadDriver])
def test_every_action_is_triggered_in_one_session(game, driver_class):
    driver = driver_class(game)
    assert game.state()["screen"] == "title"
    prepare_campfire_build(driver)
    assert game.state()["bag"] == {"wood": 4, "stone": 4, "cloth": 0}

    tap_action(driver, "place")
    assert [structure["plan"] for structure in game.state()["structures"]] == ["campfire"]

    tap_action(driver, "build")
    driver.aim_at_target(game.state()["structures"][0]["at"])
    tap_action(driver, "demolish")
    assert game.state()["structures"] == []
    assert game.state()["bag"] == {"wood": 2, "stone": 3, "cloth": 0}

    tap_action(driver, "bag")
    assert game.state()["screen"] == "bag"
    tap_action(driver, "bag")

    driver.aim_at_target(get_position(game, "companion"))
    start_position = get_position(game)
    tap_action(driver, "dash")
    game.step(12)
    assert dist(start_position, get_position(game)) > 2

    walk_to_target(driver, get_position(game, "companion"))
    driver.set_button("revive")
    game.step(29, dt=0.1)
    assert game.state()["companion"]["downed"]
    game.step(2, dt=0.1)
    assert not game.state()["companion"]["downed"]

    tap_action(driver, "menu")
    pause_time = game.state()["time"]
    game.step(3)
    assert (game.state()["screen"], game.state()["time"]) == ("pause", pause_time)
    tap_action(driver, "menu")
    assert game.state()["screen"] == "world"

    assert game.console_errors == []
    origin = game.page.evaluate("location.origin")
    assert all(url.startswith((origin, "blob:", "data:")) for url in game.requests)


def test_a_click_shorter_than_a_frame_strikes_exactly_once(game):
    game.tap("Enter")
    game.mouse.click(700, 300)
    strike = game.step()["strike"]
    assert (strike["pressed"], strike["released"], strike["held"]) == (True, True, False)
    game.step(12, dt=0.05)
    assert game.state()["player"]["strikes"] == 1


def test_in_build_mode_the_left_button_places_and_the_right_cancels_without_demolishing(game):
    driver = KeyboardMouseDriver(game)
    prepare_campfire_build(driver)
    frame = tap_action(driver, "place")
    assert (frame["confirm"]["pressed"], frame["strike"]["pressed"]) == (True, False)

    frame = tap_action(driver, "demolish")
    assert (frame["cancel"]["pressed"], frame["build_mode_active"]) == (True, False)
    assert len(game.state()["structures"]) == 1

    tap_action(driver, "build")
    frame = tap_action(driver, "menu")
    assert (frame["cancel"]["pressed"], frame["menu"]["pressed"]) == (True, True)
    assert (frame["build_mode_active"], game.state()["screen"]) == (False, "pause")


def test_in_build_mode_the_right_trigger_exits_and_strikes(game):
    driver = GamepadDriver(game)
    tap_action(driver, "play")
    tap_action(driver, "build")
    frame = tap_action(driver, "strike")
    assert (frame["strike"]["pressed"], frame["build_mode_active"]) == (True, False)
    assert game.state()["player"]["strikes"] == 1


@pytest.mark.parametrize("driver_class", [KeyboardMouseDriver, GamepadDriver])
def test_device_loss_pauses_and_interrupts_held_actions_without_demolishing(game, driver_class):
    driver = driver_class(game)
    build_position = prepare_campfire_build(driver)
    tap_action(driver, "place")
    tap_action(driver, "build")
    driver.aim_at_target(build_position)
    driver.set_button("demolish")
    driver.set_movement(0.5, 0)
    assert game.step()["demolish"]["held"]

    if driver_class is GamepadDriver:
        driver.pad.unplug()
    else:
        game.blur()
    frame = game.step()

    assert (frame["demolish"]["interrupted"], frame["demolish"]["released"]) == (True, False)
    assert (frame["move"], game.state()["screen"]) == ([0, 0], "pause")
    assert len(game.state()["structures"]) == 1


def test_a_cancelled_mouse_interrupts_demolish_and_does_not_release_it(game):
    game.tap("Enter")
    game.mouse.move(700, 300)
    game.mouse.down(button="right")
    assert game.step()["demolish"]["held"]

    game.page.locator("canvas").dispatch_event("pointercancel", {"pointerType": "mouse"})
    demolish = game.step()["demolish"]

    assert (demolish["interrupted"], demolish["released"]) == (True, False)


def test_leaving_fullscreen_pauses_and_entering_it_does_not(game):
    game.tap("Enter")
    game.page.get_by_label("Fullscreen").click()
    game.page.wait_for_function("document.fullscreenElement")
    game.step(2)
    assert game.state()["screen"] == "world"

    # Simulates Escape in fullscreen: the page gets no key event and keeps the focus.
    game.page.evaluate("document.exitFullscreen()")
    game.step_until(lambda: game.state()["screen"] == "pause")


def test_a_second_pad_controls_the_companion_and_only_the_striking_pad_rumbles(game):
    first_driver = GamepadDriver(game)
    second_driver = GamepadDriver(game)
    tap_action(first_driver, "play")
    second_driver.pad.tap("select")
    harvest_item(first_driver, "wood")
    assert (len(first_driver.pad.rumbles), second_driver.pad.rumbles) == (3, [])

    player_start = get_position(game)
    companion_start = get_position(game, "companion")
    second_driver.set_movement(0, -1)
    game.step(5, dt=0.1)
    assert get_position(game) == player_start
    assert get_position(game, "companion")[1] < companion_start[1] - 0.4

    second_driver.pad.unplug()
    game.step()
    assert (game.state()["screen"], game.state()["players"]) == ("pause", 2)
