"""Tests for mouse, wheel, pen and touch input."""

from pathlib import Path

import pytest


def test_simultaneously_held_buttons_report_separate_edges(instrumented_game):
    instrumented_game.mouse.move(100, 50)
    instrumented_game.mouse.down()
    assert instrumented_game.step()["fire"]["pressed"]
    instrumented_game.mouse.down(button="right")
    frame = instrumented_game.step()
    assert (frame["block"]["pressed"], frame["fire"]["held"]) == (True, True)
    assert instrumented_game.was_default_prevented("contextmenu")
    instrumented_game.mouse.up()
    frame = instrumented_game.step()
    assert (frame["fire"]["released"], frame["block"]["held"]) == (True, True)
    instrumented_game.mouse.up(button="right")
    assert instrumented_game.step()["block"]["released"]


def test_click_between_two_frames_counts_once(instrumented_game):
    instrumented_game.mouse.click(100, 50, button="middle")
    assert instrumented_game.was_default_prevented("mousedown"), (
        "a bound middle button must not start scrolling"
    )
    assert [instrumented_game.step()["ping"]["pressed"] for _ in range(2)] == [True, False]


def test_side_buttons_map_to_separate_mask_bits(instrumented_game):
    instrumented_game.dispatch_events("PointerEvent", ("pointerdown", {"buttons": 8}))
    assert instrumented_game.get_held_controls() == ["backButton"]
    instrumented_game.dispatch_events("PointerEvent", ("pointermove", {"buttons": 16}))
    assert instrumented_game.get_held_controls() == ["forwardButton"]


def test_side_button_has_navigation_prevented_only_when_bound(instrumented_game):
    def get_default_prevented():
        instrumented_game.step()
        return instrumented_game.page.evaluate("""["mousedown", "mouseup"].map((type) => !document
          .querySelector("canvas")
          .dispatchEvent(new MouseEvent(type, { button: 3, cancelable: true })))""")

    assert get_default_prevented() == [False, False]
    instrumented_game.run_python(
        "host.controls.bindings.override('Reload', '<Mouse>/backButton'); None"
    )
    assert get_default_prevented() == [True, True]


def test_blur_emits_no_release_and_the_held_button_is_not_a_new_press(instrumented_game):
    instrumented_game.mouse.move(100, 50)
    instrumented_game.mouse.down()
    instrumented_game.step()
    instrumented_game.blur()
    fire = instrumented_game.step()["fire"]
    assert (fire["interrupted"], fire["released"]) == (True, False)
    instrumented_game.mouse.move(110, 50)
    assert instrumented_game.get_held_controls() == []
    instrumented_game.mouse.up()
    assert not instrumented_game.step()["fire"]["released"]


def test_motion_accumulates_in_a_frame_and_position_persists(instrumented_game):
    instrumented_game.mouse.move(100, 50)
    instrumented_game.step()
    instrumented_game.mouse.move(130, 40, steps=5)
    assert instrumented_game.step()["look"] == [30, -10]
    frame = instrumented_game.step()
    assert (frame["point"], frame["look"]) == ([130, 40], [0, 0])


def test_headless_mouse_and_keyboard_accept_playwright_options(open_headless):
    game = open_headless(Path(__file__).parents[1] / "kit" / "games" / "range")
    game.mouse.move(130, 40, steps=5)
    game.keyboard.press("ControlOrMeta+Space")
    frame = game.step()
    assert (frame["point"], frame["jump"]["pressed"]) == ([130, 40], True)


def test_scaled_canvas_maps_to_game_units_and_receives_a_release_outside(instrumented_game):
    instrumented_game.page.evaluate("document.querySelector('canvas').style.scale = 0.5")
    instrumented_game.mouse.move(420, 230)
    instrumented_game.mouse.down()
    assert instrumented_game.step()["point"] == [200, 100]
    instrumented_game.mouse.move(5, 5)
    instrumented_game.mouse.up()
    assert instrumented_game.step()["fire"]["released"]


def test_one_wheel_notch_is_reported_in_every_delta_mode(instrumented_game):
    standard_deltas = [(100, 0), (120, 0), (3, 1), (1, 2)]
    mac_deltas = [(4.000244140625, 0), (1, 1)]
    zoomed_deltas = [(100 / zoom, 0) for zoom in (0.75, 1.1, 1.5)]
    for delta, mode in standard_deltas + mac_deltas + zoomed_deltas:
        instrumented_game.dispatch_events(
            "WheelEvent", ("wheel", {"deltaX": -delta, "deltaY": delta, "deltaMode": mode})
        )
        assert instrumented_game.step()["scroll"] == [-1, 1]


def test_wheel_delta_mode_is_read_before_the_deltas(instrumented_game):
    first_read = instrumented_game.page.evaluate("""() => {
      const event = new WheelEvent("wheel"), reads = [];
      for (const name of ["deltaMode", "deltaX", "deltaY"]) {
        Object.defineProperty(event, name, { get: () => (reads.push(name), 0) });
      }
      document.querySelector("canvas").dispatchEvent(event);
      return reads[0];
    }""")
    assert first_read == "deltaMode", "Firefox changes the unit otherwise"


def test_fractional_trackpad_deltas_accumulate_to_one_press_and_do_not_scroll(instrumented_game):
    instrumented_game.mouse.move(100, 50)
    presses = []
    for _ in range(10):
        instrumented_game.dispatch_events("WheelEvent", ("wheel", {"deltaY": 10}))
        presses.append(instrumented_game.step()["next_tool"]["pressed"])
    assert presses == [False] * 9 + [True]
    instrumented_game.mouse.wheel(0, 100)
    instrumented_game.step_until(lambda: instrumented_game.frame()["next_tool"]["pressed"])
    assert instrumented_game.was_default_prevented("wheel")


def test_pinch_gesture_is_not_cancelled_and_does_not_press_ctrl(instrumented_game):
    instrumented_game.dispatch_events("WheelEvent", ("wheel", {"deltaY": 100, "ctrlKey": True}))
    assert not instrumented_game.was_default_prevented("wheel")
    assert instrumented_game.step()["scroll"] == [0, 0]
    assert instrumented_game.get_held_controls() == []


def test_pointer_lock_reports_deltas_and_lock_loss(instrumented_game):
    instrumented_game.run_python("host.lock_pointer(True)")
    instrumented_game.mouse.click(100, 50)
    instrumented_game.page.wait_for_function("document.pointerLockElement")
    point = instrumented_game.step()["point"]
    instrumented_game.dispatch_events(
        "PointerEvent", *[("pointermove", {"movementX": 7, "movementY": -2})] * 2
    )
    frame = instrumented_game.step()
    assert (frame["look"], frame["point"]) == ([14, -4], point)

    instrumented_game.keyboard.down("w")
    instrumented_game.page.evaluate("document.exitPointerLock()")
    instrumented_game.step_until(lambda: instrumented_game.state()["disturbed"])
    assert instrumented_game.get_held_controls() == []


def test_lock_released_before_it_was_granted_is_exited(instrumented_game):
    instrumented_game.page.evaluate("""() => {
      window.locks = [];
      document.onpointerlockchange = () => locks.push(document.pointerLockElement);
    }""")
    instrumented_game.mouse.click(100, 50)
    instrumented_game.run_python("host.lock_pointer(True); host.lock_pointer(False)")
    instrumented_game.page.wait_for_function("locks.at(-1) === null")
    instrumented_game.step()
    assert not instrumented_game.state()["disturbed"]


def test_canvas_has_device_pixel_size_at_a_fractional_ratio(open_instrumented_game):
    game = open_instrumented_game(device_scale_factor=1.25)
    canvas = game.page.locator("canvas")
    canvas.evaluate("(c) => Object.assign(c.style, { width: '800.8px', height: '400.8px' })")
    game.step()
    assert canvas.evaluate("(c) => [c.width, c.height]") == [1001, 501]


def test_pen_events_map_to_mouse_controls(instrumented_game):
    pen = {"pointerType": "pen", "pointerId": 9}
    instrumented_game.dispatch_events("PointerEvent", ("pointerdown", {**pen, "buttons": 1}))
    assert instrumented_game.get_held_controls() == ["leftButton"]
    instrumented_game.dispatch_events("PointerEvent", ("pointercancel", pen))
    assert instrumented_game.step()["fire"]["interrupted"]


@pytest.fixture
def touch_game(open_instrumented_game):
    game = open_instrumented_game(has_touch=True)
    session = game.page.context.new_cdp_session(game.page)

    def dispatch_touch(event_type, *fingers):
        points = [{"id": id, "x": x, "y": y} for id, x, y in fingers]
        session.send("Input.dispatchTouchEvent", {"type": event_type, "touchPoints": points})

    return game, dispatch_touch


@pytest.mark.only_browser("chromium")
def test_each_touch_uses_the_lowest_free_index_and_emits_no_mouse_event(touch_game):
    game, dispatch_touch = touch_game
    dispatch_touch("touchStart", (7, 10, 20))
    dispatch_touch("touchStart", (7, 10, 20), (3, 200, 100))
    assert game.get_held_controls() == ["touch0/press", "touch1/press"]
    dispatch_touch("touchEnd", (7, 10, 20))
    assert game.step()["touch"]["released"]
    dispatch_touch("touchStart", (3, 200, 100), (5, 30, 40))
    assert game.get_held_controls() == ["touch0/press", "touch1/press"]
    read_expression = "[host.controls.raw.read(f'<Touchscreen>/touch{n}/position') for n in (0, 1)]"
    assert game.run_python(read_expression) == [[30, 40], [200, 100]]


@pytest.mark.only_browser("chromium")
def test_cancelled_touch_is_not_a_tap(touch_game):
    game, dispatch_touch = touch_game
    dispatch_touch("touchStart", (0, 10, 20))
    game.step()
    dispatch_touch("touchCancel")
    finger = game.step()["touch"]
    assert (finger["interrupted"], finger["released"]) == (True, False)


@pytest.mark.only_browser("chromium")
def test_stationary_touch_starts_no_text_selection(touch_game):
    game, dispatch_touch = touch_game
    game.page.evaluate("addEventListener('touchstart', (event) => (window.touchEvent = event))")
    dispatch_touch("touchStart", (0, 10, 20))
    assert game.step()["touch"]["pressed"]
    assert game.page.evaluate("touchEvent.defaultPrevented")
    assert game.page.evaluate("getComputedStyle(touchEvent.target).userSelect") == "none"
