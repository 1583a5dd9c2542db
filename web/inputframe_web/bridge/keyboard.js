/**
 * @typedef {{keyboard?: {getLayoutMap?(): Promise<Map<string, string>>}}} NavigatorWithKeyboard
 */

/**
 * @param {import("./events.js").EventQueue} events
 * @param {HTMLCanvasElement} canvas
 * @param {string[]} codes
 */
export function listenToKeyboard(events, canvas, codes) {
  const { kinds, flags } = events;
  const indexByCode = new Map(codes.map((code, index) => [code, index]));

  /** False for key events in the page's text fields, buttons and modal dialogs. */
  const isForGame = (/** @type {Event} */ { target }) =>
    target === canvas ||
    (target === document.body && !document.querySelector("dialog:modal")) ||
    !(target instanceof Element);

  /**
   * @param {number} kind
   * @param {KeyboardEvent} event
   */
  function pushKeyEvent(kind, event) {
    // Form autofill dispatches plain `Event` objects with the same event types.
    if (!(event instanceof KeyboardEvent)) return;
    if (isForGame(event)) events.cancelDefaultIfRequested(event, event.code);
    events.push(
      kind,
      indexByCode.get(event.code) ?? -1,
      getCodePoint(event.key),
      events.getModifierFlags(event) |
        (event.repeat ? flags.REPEAT : 0) |
        (event.isComposing ? flags.COMPOSING : 0),
      event.timeStamp,
      event.keyCode,
    );
  }

  async function pushKeyLabels() {
    // Rejects in a cross-origin iframe, where Python derives labels from key presses instead.
    const layout = await /** @type {NavigatorWithKeyboard} */ (navigator).keyboard
      ?.getLayoutMap?.()
      .catch(() => undefined);
    layout?.forEach((key, code) => {
      events.push(kinds.KEY_LABEL, indexByCode.get(code) ?? -1, getCodePoint(key));
    });
  }

  events.addListener(window, "keydown", (event) => {
    if (isForGame(event)) pushKeyEvent(kinds.KEY_DOWN, event);
  });
  events.addListener(window, "keyup", (event) => pushKeyEvent(kinds.KEY_UP, event));
  events.addListener(window, "focus", pushKeyLabels);
  pushKeyLabels();
}

/**
 * Return the character code of `key`, or 0 for a named key such as "Shift".
 * @param {string} key
 */
function getCodePoint(key) {
  return key.length === 1 ? key.charCodeAt(0) : 0;
}
