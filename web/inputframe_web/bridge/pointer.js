/**
 * Push mouse, pen, touch and wheel events. Return a function that sets the pointer lock.
 * @param {import("./events.js").EventQueue} events
 * @param {HTMLCanvasElement} canvas the origin of positions
 * @param {HTMLElement} [margin] an element around `canvas`, whose events count too
 */
export function listenToPointers(events, canvas, margin) {
  const { kinds, flags } = events;
  const targets = margin ? [canvas, margin] : [canvas];
  let isLockRequested = false;

  /**
   * @param {number} kind
   * @param {PointerEvent} event
   */
  function pushPointerEvent(kind, event) {
    const bounds = canvas.getBoundingClientRect();
    events.push(
      kind,
      event.pointerId,
      event.buttons,
      events.getModifierFlags(event) |
        (event.pointerType === "touch" ? flags.TOUCH : 0) |
        (document.pointerLockElement === canvas ? flags.LOCKED : 0),
      ((event.clientX - bounds.left) * canvas.offsetWidth) / bounds.width,
      ((event.clientY - bounds.top) * canvas.offsetHeight) / bounds.height,
      event.movementX,
      event.movementY,
    );
  }

  async function acquireRequestedLock() {
    if (!isLockRequested || document.pointerLockElement === canvas) return;
    for (const options of [{ unadjustedMovement: true }, undefined]) {
      try {
        await canvas.requestPointerLock(options);
        // The game may have released the lock while the request was pending.
        if (!isLockRequested) document.exitPointerLock();
        return;
      } catch {
        // `unadjustedMovement` is unsupported or there is no user activation. A click retries.
      }
    }
  }

  /** @param {WheelEvent} event */
  function pushWheelEvent(event) {
    // Firefox's delta unit depends on whether `deltaMode` is read before the deltas.
    const deltaMode = event.deltaMode;
    const cancelledFlag = events.cancelDefaultIfRequested(event, "wheel") ? flags.CANCELLED : 0;
    const modifierFlags = events.getModifierFlags(event);
    events.push(
      kinds.WHEEL,
      0,
      deltaMode,
      modifierFlags | cancelledFlag,
      event.deltaX,
      event.deltaY,
    );
  }

  for (const target of targets) {
    target.style.touchAction = "none";
    // Otherwise a long press on iOS opens the magnifier and the Copy menu.
    target.style.setProperty("-webkit-user-select", "none");
    events.addListener(target, "touchstart", (event) => event.cancelable && event.preventDefault());
    events.addListener(target, "pointerdown", (event) => {
      canvas.focus({ preventScroll: true });
      try {
        target.setPointerCapture(event.pointerId);
      } catch {
        // Capture throws under pointer lock, where it is unnecessary.
      }
      pushPointerEvent(kinds.POINTER_DOWN, event);
      if (event.pointerType === "mouse") acquireRequestedLock();
    });
    for (const [type, kind] of /** @type {const} */ ([
      ["pointermove", kinds.POINTER_MOVE],
      ["pointerup", kinds.POINTER_UP],
      ["pointercancel", kinds.POINTER_CANCEL],
    ])) {
      events.addListener(target, type, (event) => pushPointerEvent(kind, event));
    }
    for (const type of /** @type {const} */ (["mousedown", "mouseup", "auxclick"])) {
      events.addListener(target, type, (event) =>
        events.cancelDefaultIfRequested(event, `button${event.button}`),
      );
    }
    events.addListener(target, "wheel", pushWheelEvent);
  }
  // The default action would move the focus from the canvas to the body.
  if (margin) events.addListener(margin, "mousedown", (event) => event.preventDefault());
  events.addListener(window, "contextmenu", (event) => {
    if (targets.some((target) => target === event.target)) event.preventDefault();
    if (!event.defaultPrevented) events.push(kinds.MENU_OPENED);
  });
  events.addListener(document, "pointerlockchange", () => {
    if (isLockRequested && document.pointerLockElement !== canvas) events.push(kinds.ESCAPED);
  });

  /** @param {boolean} locked */
  return function lockPointer(locked) {
    if (locked === isLockRequested) return;
    isLockRequested = locked;
    if (locked) acquireRequestedLock();
    else if (document.pointerLockElement === canvas) document.exitPointerLock();
  };
}
