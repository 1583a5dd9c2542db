/** @typedef {{id: string, buttons: number[], axes: number[]}} PadSnapshot */
/** @typedef {{effects?: string[]}} Actuator */

const RUMBLE_EFFECT = "dual-rumble";

/** Return the connected pads, for a page element that polls while no game does. */
export function getConnectedPads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return []; // The permissions policy denies gamepad access.
  }
}

/** Polls the Gamepad API, and pushes an event for each value that changed. */
export class GamepadPoller {
  #events;
  /** @type {(PadSnapshot | undefined)[]} */
  #snapshots = [];
  #isAccessDenied = false;

  /** @param {import("./events.js").EventQueue} events */
  constructor(events) {
    this.#events = events;
    // Polling cannot detect a pad replaced by the same model at the same index between frames.
    events.addListener(window, "gamepaddisconnected", (event) =>
      this.#removePad(event.gamepad?.index),
    );
  }

  /** @param {number} index */
  getId(index) {
    return this.#snapshots[index]?.id ?? "";
  }

  /**
   * Replace the current rumble effect of the pad at `index`. A `seconds` of 0 stops it.
   * @param {number} index
   * @param {number} strongMagnitude
   * @param {number} weakMagnitude
   * @param {number} seconds
   */
  rumble(index, strongMagnitude, weakMagnitude, seconds) {
    const actuator = this.#getPads()[index]?.vibrationActuator;
    const effect = { duration: seconds * 1000, strongMagnitude, weakMagnitude };
    const effectPromise = seconds ? actuator?.playEffect(RUMBLE_EFFECT, effect) : actuator?.reset();
    effectPromise?.catch(() => {}); // Rejects while the page is hidden.
  }

  poll() {
    const pads = this.#getPads();
    for (let index = 0; index < Math.max(pads.length, this.#snapshots.length); index++) {
      const pad = pads[index];
      if (!pad?.connected || pad.id !== this.#snapshots[index]?.id) this.#removePad(index);
      if (pad?.connected) this.#pushChanges(index, pad);
    }
  }

  #getPads() {
    if (this.#isAccessDenied) return [];
    try {
      return navigator.getGamepads();
    } catch {
      this.#isAccessDenied = true;
      this.#events.push(this.#events.kinds.PADS_DENIED);
      return [];
    }
  }

  /** @param {number} index */
  #removePad(index) {
    if (!this.#snapshots[index]) return;
    this.#snapshots[index] = undefined;
    this.#events.push(this.#events.kinds.PAD_DISCONNECTED, index);
  }

  /**
   * @param {number} index
   * @param {Gamepad} pad
   */
  #pushChanges(index, { id, mapping, buttons, axes, vibrationActuator }) {
    const events = this.#events;
    let snapshot = this.#snapshots[index];
    if (!snapshot) {
      snapshot = this.#snapshots[index] = { id, buttons: [], axes: [] };
      const { STANDARD, MOTORS } = events.flags;
      // The specification gives every pad an actuator; `effects` lists what it supports.
      const { effects = [RUMBLE_EFFECT] } = /** @type {Actuator} */ (
        vibrationActuator ?? { effects: [] }
      );
      const capabilityFlags =
        (mapping === "standard" ? STANDARD : 0) | (effects.includes(RUMBLE_EFFECT) ? MOTORS : 0);
      events.push(events.kinds.PAD_CONNECTED, index, buttons.length, capabilityFlags);
    }
    for (let button = 0; button < buttons.length; button++) {
      const { value } = buttons[button];
      if (Object.is(value, snapshot.buttons[button])) continue;
      snapshot.buttons[button] = value;
      events.push(events.kinds.PAD_BUTTON, index, button, 0, value);
    }
    for (let axis = 0; axis < axes.length; axis += 2) {
      const x = axes[axis];
      const y = axes[axis + 1] ?? 0;
      if (Object.is(x, snapshot.axes[axis]) && Object.is(y, snapshot.axes[axis + 1])) continue;
      snapshot.axes[axis] = x;
      snapshot.axes[axis + 1] = y;
      events.push(events.kinds.PAD_AXES, index, axis / 2, 0, x, y);
    }
  }
}
