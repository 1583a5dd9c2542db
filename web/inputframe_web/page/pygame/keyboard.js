// Carries key events to SDL, for launcher/inputframe_pygame/keyboard.py.

const MODIFIER_NAMES = ["Shift", "Control", "Alt", "AltGraph", "Meta"];

/**
 * Dispatch a copy of the key event `source` on `canvas`. Return false if a listener cancels it.
 * @param {HTMLCanvasElement} canvas
 * @param {string} type
 * @param {KeyboardEvent | KeyboardEventInit} source
 */
export function dispatchKeyEvent(canvas, type, source, bubbles = true) {
  const { key, code, location, repeat, keyCode, charCode } = source;
  const { shiftKey, ctrlKey, altKey, metaKey } = source;
  const modifierAltGraph = source instanceof KeyboardEvent && source.getModifierState("AltGraph");
  return canvas.dispatchEvent(
    new KeyboardEvent(type, {
      ...{ key, code, location, repeat, keyCode, charCode, bubbles, cancelable: true },
      ...{ shiftKey, ctrlKey, altKey, metaKey, modifierAltGraph },
    }),
  );
}

/** @param {HTMLCanvasElement} canvas */
export function createKeyboardApi(canvas) {
  // SDL listens for keys only on the canvas, and cancels the press that would focus it.
  addEventListener("click", ({ target }) => {
    const gameElements = [canvas, document.body, document.documentElement];
    if (gameElements.some((element) => element === target)) canvas.focus({ preventScroll: true });
  });

  /** @type {Map<string, KeyboardEvent>} */
  const lastKeyDownByCode = new Map();

  return {
    /**
     * Report key and pointer events before SDL receives them. `code` is "" for pointer events.
     * @param {(type: string, code: string, modifiers: string, isOnCanvas: boolean) => void} listener
     */
    attachListener(listener) {
      const reportEvent = (/** @type {Event} */ event) => {
        const isKeyEvent = event instanceof KeyboardEvent;
        // The events of `releaseKey` do not bubble, and those of form autofill are plain `Event`s.
        if (!event.bubbles || !(isKeyEvent || event instanceof MouseEvent)) return;
        if (isKeyEvent && event.type === "keydown") {
          if (event.repeat) return;
          lastKeyDownByCode.set(event.code, event);
        }
        const modifiers = MODIFIER_NAMES.filter((name) => event.getModifierState(name)).join(" ");
        listener(event.type, isKeyEvent ? event.code : "", modifiers, event.target === canvas);
      };
      for (const type of ["keydown", "keyup", "pointerdown", "pointermove"])
        document.addEventListener(type, reportEvent, { capture: true });
    },

    /**
     * Send a keyup to SDL only. The library's listeners on `window` make their own corrections.
     * @param {string} code
     */
    releaseKey(code) {
      dispatchKeyEvent(canvas, "keyup", lastKeyDownByCode.get(code) ?? { code }, false);
    },

    /**
     * Disable `preventDefault` for `codes` in SDL's canvas listener, but not on `window`.
     * @param {string[]} codes
     */
    preserveDefaultActions(...codes) {
      const disablePreventDefault = (/** @type {KeyboardEvent} */ event) => {
        if (codes.includes(event.code)) event.preventDefault = () => {};
      };
      document.addEventListener("keydown", disablePreventDefault, { capture: true });
      document.addEventListener("keydown", (event) =>
        Reflect.deleteProperty(event, "preventDefault"),
      );
    },
  };
}
