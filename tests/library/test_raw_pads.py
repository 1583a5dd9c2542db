import pytest

from inputframe import MemoryStore

HAT_REST = 3.28571


class RawPadDriver:
    def __init__(self, game):
        self.game = game
        self.slot = game._platform.router.connect_pad("Odd Pad", 0x0079, standard=False)

    def submit_values(self, name, *values):
        for value in values:
            self.game.submit(f"<Joystick>{self.slot}/{name}", value)
            self.game.step(1)
        self.game.step(15)

    def tap_buttons(self, *buttons):
        for button_number in buttons:
            self.submit_values(f"button{button_number}", 1, 0)

    def complete_wizard(self):
        self.submit_values("axis10", HAT_REST)
        self.tap_buttons(3, 3, 2, 4, 1)
        for hat_value in (-1, 1 / 7, 5 / 7, -3 / 7):
            self.submit_values("axis10", hat_value, HAT_REST)
        self.submit_values("axis1", 0.5, 1, 0.02)
        self.submit_values("axis2", -0.7, -1, 0)
        self.tap_buttons(3, 3, 5, 6, 3)
        self.submit_values("axis6", 0.3, 1, 0.2, -1)
        self.tap_buttons(9, 10, 3, 3)

    def read_control(self, path):
        return self.game.controls.raw.read(f"<Gamepad>/{path}")


def test_the_wizard_maps_a_pad_using_only_that_pad_and_the_mapping_persists(start_headless):
    store, dash_presses = MemoryStore(), []
    game = start_headless(
        start_headless.create_main(lambda _, frame: frame.dash.pressed and dash_presses.append(1)),
        store=store,
    )
    RawPadDriver(game).complete_wizard()
    assert (dash_presses, "Your pad is set up" in " ".join(game.texts)) == ([], True)
    pad = RawPadDriver(start_headless(store=store))
    pad.submit_values("axis10", HAT_REST, -5 / 7)
    pad.submit_values("axis2", 0.6)
    assert (
        pad.read_control("dpad").x > 0 > pad.read_control("dpad").y,
        pad.read_control("leftStick"),
        pad.read_control("rightTrigger"),
    ) == (True, (0, -0.6), 0)
    pad.submit_values("axis6", 0.5)
    pad.submit_values("button3", 1)
    assert (pad.read_control("rightTrigger"), pad.game.controls.frame.dash.held) == (0.75, True)


@pytest.mark.parametrize(
    "exit_wizard",
    [
        lambda pad: pad.game.step(101, dt=0.1),
        lambda pad: pad.game.submit("<Keyboard>/escape", 1),
        lambda pad: pad.game._platform.router.disconnect_pad(pad.slot),
    ],
)
def test_every_exit_from_the_wizard_restores_game_input(start_headless, exit_wizard):
    store = MemoryStore()
    pad = RawPadDriver(start_headless(store=store))
    pad.tap_buttons(1)
    assert "Press the bottom face button" in pad.game.texts
    exit_wizard(pad)
    pad.game.step(2)
    pad.tap_buttons(1)
    pad.game.submit("<Keyboard>/space", 1)
    pad.game.step()
    frame = pad.game.controls.frame
    assert (frame.dash.pressed, frame.menu.held, store.texts) == (True, False, {})


def test_a_corrupt_mapping_is_reported_and_the_wizard_reopens(start_headless):
    store = MemoryStore(
        {"pads.json": '{"version":1,"pads":{"0079:Odd Pad":{"start":["axis1",1,1]}}}'}
    )
    pad = RawPadDriver(start_headless(store=store))
    pad.tap_buttons(1)
    assert {"Press the bottom face button"} < set(pad.game.texts)
    assert any("damaged" in text for text in pad.game.texts)
