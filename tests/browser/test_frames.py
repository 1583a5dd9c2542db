"""Tests for frame scheduling, and the page state that the host exposes."""

import io
import wave

import pytest

from .init_scripts import NO_STACK_SWITCHING

#: Replaces `requestAnimationFrame`, so that a test runs each frame with a chosen timestamp.
MANUAL_FRAMES = """() => {
  inputframe.pause();
  let callback;
  window.requestAnimationFrame = (next) => ((callback = next), 1);
  window.animate = (time) => (callback(time), inputframe.state());
  inputframe.resume();
}"""


def test_event_is_delivered_in_the_next_frame_callback(open_instrumented_game):
    game = open_instrumented_game(init_scripts=[NO_STACK_SWITCHING])
    game.page.evaluate(MANUAL_FRAMES)
    game.keyboard.down("Space")
    assert game.page.evaluate("animate(1000), inputframe.frame().jump.pressed")


def test_dt_is_derived_from_frame_timestamps_and_is_clamped(instrumented_game):
    instrumented_game.page.evaluate(MANUAL_FRAMES)
    times = [1000, 1006.9444, 9000]
    seconds = instrumented_game.page.evaluate(
        "(times) => times.map((time) => animate(time).dt)", times
    )
    assert seconds[1:] == [0.006944, 0.1]


def test_hidden_tab_runs_no_frame_and_its_time_is_not_counted(instrumented_game):
    instrumented_game.page.evaluate(MANUAL_FRAMES)
    before, hidden, after = (
        instrumented_game.page.evaluate("""[false, true, false].map((value, second) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      return animate(1000 * second);
    })""")
    )
    assert (hidden["frames"], after["frames"]) == (before["frames"], before["frames"] + 1)
    assert after["dt"] == 0.016667


def test_step_runs_whole_frames_while_the_game_awaits_other_tasks(instrumented_game):
    start_count = instrumented_game.state()["frames"]
    instrumented_game.run_python("""
async def await_other_tasks():
    sleeper = asyncio.create_task(asyncio.sleep(60))
    await asyncio.sleep(0.01)
    sleeper.cancel()
    await asyncio.wait([sleeper])
    try:
        await asyncio.wait_for(host.next_frame(), 0.01)
    except TimeoutError:
        js.window.timedOut = sleeper.cancelled()
deferred_callbacks.append(await_other_tasks)""")
    instrumented_game.step(1)
    instrumented_game.page.wait_for_function("window.timedOut")
    instrumented_game.step(3)
    assert instrumented_game.state()["frames"] == start_count + 4


def test_paused_game_runs_no_frames_until_resumed(instrumented_game):
    start_count = instrumented_game.state()["frames"]
    instrumented_game.page.evaluate(
        "new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))"
    )
    assert instrumented_game.state()["frames"] == start_count
    instrumented_game.page.evaluate("inputframe.resume()")
    instrumented_game.page.wait_for_function(f"inputframe.state().frames > {start_count + 2}")


def test_host_reads_the_seed_and_updates_size_on_resize(open_instrumented_game):
    game = open_instrumented_game(fragment="x=1&seed=7")
    assert game.state()["seed"] == 7
    game.page.set_viewport_size({"width": 500, "height": 700})
    game.step_until(lambda: game.state()["size"] == [500, 700])


@pytest.mark.only_browser("chromium")
def test_host_reports_the_reduced_motion_setting(open_instrumented_game):
    game = open_instrumented_game(reduced_motion="reduce")
    assert game.state()["reduced_motion"]
    game.page.emulate_media(reduced_motion="no-preference")
    game.step_until(lambda: not game.state()["reduced_motion"])


def test_game_in_an_iframe_gains_focus_on_click_and_never_scrolls_the_parent_page(
    instrumented_game,
):
    page = instrumented_game.page.context.new_page()
    page.goto(instrumented_game.page.url + "favicon-that-is-not-there")
    page.set_content(
        f'<iframe src="{instrumented_game.page.url}"></iframe><p style="height: 9000px">'
    )
    iframe = page.locator("iframe").element_handle().content_frame()
    iframe.wait_for_function("window.inputframe?.ready")
    iframe.evaluate("inputframe.ready")
    page.mouse.click(50, 50)
    page.keyboard.down("Space")
    page.mouse.wheel(0, 300)
    iframe.wait_for_function("inputframe.frame().jump.held_for > 0.2")
    assert iframe.evaluate("inputframe.state().focused")
    assert page.evaluate("scrollY") == 0


def test_announcement_is_written_to_a_live_region_as_text(instrumented_game):
    instrumented_game.run_python("host.announce('<b>Jump</b>')")
    assert instrumented_game.page.text_content("#inputframe-announcer[aria-live]") == "<b>Jump</b>"


def test_sound_waits_for_a_gesture_and_is_decoded_once(open_instrumented_game):
    game = open_instrumented_game(
        init_scripts=[
            """
        window.sound = { allowed: false, decoded: 0, played: 0 };
        Object.defineProperty(navigator, "userActivation", { value: { isActive: false } });
        addEventListener("keydown", () => (sound.allowed = true), { capture: true });
        window.AudioContext = class extends AudioContext {
          get state() { return this.running ? "running" : "suspended"; }
          async resume() { this.running = sound.allowed; this.onstatechange(); }
        };
        const countCalls = (type, method, name) => {
          const real = type.prototype[method];
          type.prototype[method] = function (...a) { sound[name]++; return real.apply(this, a); };
        };
        countCalls(BaseAudioContext, "decodeAudioData", "decoded");
        countCalls(AudioBufferSourceNode, "start", "played");"""
        ]
    )
    with wave.open(data := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes(bytes(200))
    play_statement = f"host.play_sound({data.getvalue()!r})"
    hint = game.page.get_by_text("Click or press a key for sound")

    game.run_python(play_statement)
    hint.wait_for()
    game.keyboard.press("w")
    hint.wait_for(state="detached")
    game.run_python(play_statement)
    game.page.wait_for_function("sound.played")
    assert game.page.evaluate("[sound.decoded, sound.played]") == [1, 1]
    assert game.console_errors == []
