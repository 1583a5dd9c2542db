// Mocks the Gamepad API, so that the real bridge polls pads that a test controls.
(() => {
  /** @type {(object | null)[]} */
  const slots = [null, null, null, null];
  Object.defineProperty(navigator, "getGamepads", { value: () => [...slots], configurable: true });

  /** @type {number[][][]} the rumble requests per slot, as [strong, weak, seconds] */
  const rumbles = [];

  /** @param {number} index */
  function createActuator(index) {
    /** @param {string} _type @param {GamepadEffectParameters} effect */
    async function playEffect(_type, { strongMagnitude = 0, weakMagnitude = 0, duration = 0 }) {
      (rumbles[index] ??= []).push([strongMagnitude, weakMagnitude, duration / 1000]);
      return "complete";
    }
    return { playEffect, reset: () => playEffect("dual-rumble", {}) };
  }

  /** @param {number} index */
  const takeRumbles = (index) => rumbles[index]?.splice(0) ?? [];

  /**
   * Replace the pad at `index` with a new frozen snapshot, as Chromium does on each change.
   * @param {number} index
   * @param {{ id: string, mapping: string, motors?: boolean, buttons: number[], axes: number[] }
   *   | null} state
   */
  function setVirtualPad(index, state) {
    const previousPad = slots[index];
    while (slots.length < index) slots.push(null);
    slots[index] =
      state &&
      Object.freeze({
        ...state,
        index,
        connected: true,
        vibrationActuator: state.motors ? createActuator(index) : null,
        timestamp: performance.now(),
        buttons: state.buttons.map((value) => ({
          value,
          pressed: value > 0.1,
          touched: value > 0,
        })),
      });
    if (Boolean(previousPad) === Boolean(state)) return;
    const event = new Event(state ? "gamepadconnected" : "gamepaddisconnected");
    dispatchEvent(
      Object.assign(event, { gamepad: slots[index] ?? { ...previousPad, connected: false } }),
    );
  }

  Object.assign(window, { setVirtualPad, takeRumbles });
})();
