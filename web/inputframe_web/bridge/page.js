export const reducedMotionQuery = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Push events for changes of focus, visibility, fullscreen and `prefers-reduced-motion`.
 * @param {import("./events.js").EventQueue} events
 * @param {HTMLCanvasElement} canvas
 */
export function listenToPage(events, canvas) {
  const { kinds } = events;
  const focusCanvas = () => canvas.focus({ preventScroll: true });

  if (!canvas.hasAttribute("tabindex")) canvas.tabIndex = 0;
  // In an iframe, the parent page keeps the focus until the player clicks.
  if (window.top === window) focusCanvas();
  if (document.hasFocus()) events.push(kinds.FOCUS);

  events.addListener(window, "focus", () => events.push(kinds.FOCUS));
  events.addListener(window, "blur", () => events.push(kinds.BLUR));
  events.addListener(window, "pagehide", () => events.push(kinds.BLUR));
  events.addListener(document, "visibilitychange", () => {
    if (document.hidden) events.push(kinds.BLUR);
    else if (document.hasFocus()) events.push(kinds.FOCUS);
  });
  events.addListener(document, "fullscreenchange", () => {
    if (!document.fullscreenElement) events.push(kinds.ESCAPED);
    focusCanvas();
  });

  events.addListener(reducedMotionQuery, "change", () => {
    events.push(kinds.REDUCED_MOTION, 0, Number(reducedMotionQuery.matches));
  });
}

/**
 * Create an ARIA live region, and return a function that sets its text.
 * @param {HTMLCanvasElement} canvas
 */
export function createAnnouncer(canvas) {
  const region = document.createElement("div");
  region.id = "inputframe-announcer";
  region.setAttribute("aria-live", "polite");
  region.style.cssText =
    "position:fixed;top:0;left:0;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)";
  canvas.after(region);
  return (/** @type {string} */ text) => region.replaceChildren(text);
}
