"""`GameHarness`, which runs Driftlands headless, and `FakeGamepad`, which connects to it."""

from base64 import urlsafe_b64encode

from driftlands import TUNABLES
from driftlands.app import DriftlandsApp
from driftlands.data import load_rules
from driftlands.input.controls import Controls
from driftlands.screens.layout import compute_layout
from driftlands.screens.touch import get_touch_controls
from driftlands.world.entities import StructureEntity
from driftlands.world.geometry import get_tile
from inputframe import Headless, Vec2, connect


class GameHarness:
    def __init__(self, seed=7, rules=None, should_draw=True, **options):
        self.sounds = []

        async def main():
            async with connect(Controls, tunables=TUNABLES) as self.host:
                self.app = DriftlandsApp(self.host, rules or load_rules())
                while True:
                    await self.host.next_frame()
                    self.app.advance_frame()
                    if should_draw:
                        self.app.draw_frame()

        self.headless = Headless(main, seed=seed, **options)
        self.headless._platform.play_sound = lambda wav, volume: self.sounds.append(wav)
        self.controls = self.headless.controls
        self.submit = self.headless.submit
        self.blur = self.headless.blur
        self.event_router = self.headless._platform.router

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.headless.close()

    @property
    def world(self):
        return self.app.session.world

    @property
    def screen(self):
        return self.headless.state()["screen"]

    def step_frames(self, frame_count=1, dt=1 / 60):
        self.headless.step(frame_count, dt)
        return self.app.adapter.current_snapshot

    def press_controls(self, *paths):
        for path in paths:
            self.submit(path, 1)
        return self.step_frames()

    def release_controls(self, *paths):
        for path in paths:
            self.submit(path, 0)
        return self.step_frames()

    def tap_controls(self, *paths):
        """Press and release `paths`, one frame each, and return the snapshot of the press."""
        snapshot = self.press_controls(*paths)
        self.release_controls(*paths)
        return snapshot

    def move_pointer(self, position):
        x, y = map(round, self.app.session.camera.convert_to_window(position))
        width, height = self.host.size
        self.submit("<Mouse>/position", (min(max(x, 0), width), min(max(y, 0), height)))

    @property
    def layout(self):
        return compute_layout(
            self.host.size,
            self.host.safe_area,
            self.app.adapter.is_using_touch,
            len(self.app.local_players.adapters),
        )

    def get_slot_center(self, kind):
        return self.layout.slots[kind].center * self.layout.scale

    def find_touch_control(self, *labels):
        """Return the position of the visible touch control with one of `labels`, or None."""
        width, height = self.host.size
        for control in get_touch_controls(
            self.world, self.app.adapter.current_snapshot, self.layout
        ):
            if control.label in labels:
                return Vec2(control.x % width, control.y % height)
        return None

    def get_replay_fragment(self):
        return f"replay={urlsafe_b64encode(self.headless.replay()).decode().rstrip('=')}"

    def enable_toggle(self, action):
        self.controls.bindings.prefer(action, toggle=True)

    def tap_screen(self, point):
        """Tap the window position `point`, and return the snapshot of the press."""
        self.submit("<Touchscreen>/touch0/position", point)
        return self.tap_controls("<Touchscreen>/touch0/press")

    def tap_touch_button(self, label):
        return self.tap_screen(self.find_touch_control(label))

    def add_structure(self, kind, offset):
        """Add and return a structure of `kind`, on the tile at `offset` from player one."""
        tile = get_tile(self.world.player.position + offset)
        rules = getattr(self.world.rules.structures, kind)
        self.world.structures[tile] = StructureEntity(Vec2(*tile), kind, rules, rules.health)
        return self.world.structures[tile]


class FakeGamepad:
    def __init__(self, harness, name="Xbox Wireless Controller"):
        self.harness = harness
        self.name = name
        self.rumbles = []
        self.connect_device()

    def connect_device(self):
        self.pad_slot = self.harness.event_router.connect_pad(
            self.name, motor=lambda *arguments: self.rumbles.append(arguments)
        )
        self.harness.step_frames()

    def disconnect_device(self):
        self.harness.event_router.disconnect_pad(self.pad_slot)
        self.harness.step_frames()

    def get_path(self, control):
        return f"<Gamepad>{self.pad_slot}/{control}"

    def tap_button(self, button):
        return self.harness.tap_controls(self.get_path(button))

    def set_left_stick(self, x, y):
        self.harness.submit(self.get_path("leftStick"), (x, y))
