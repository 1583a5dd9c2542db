// Fits the canvas to the page, for launcher/inputframe_pygame/display.py.

/** The thickness of the strip that the toolbar needs, in CSS pixels. */
const TOOLBAR_SIZE = 44;
/** Below this many device pixels for each game pixel, nearest-neighbour scaling distorts text. */
const MIN_CRISP_SCALE = 2;
/** The height that touch controls get below the picture on an upright screen, in CSS pixels. */
const TOUCH_AREA_HEIGHT = 360;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {boolean} opensWindow whether to open a pygame window before the game starts
 */
export function createDisplayApi(canvas, opensWindow) {
  const root = document.documentElement;
  /** @type {{width: number, height: number, isScaled: boolean, avoidsToolbar: boolean}} */
  let gameWindow;
  /** A browser allows fullscreen only after a gesture, so a request can have to wait for one. */
  let isFullscreenPending = false;
  let hasTouchControls = false;
  /** The height of the replay viewer's bar, which also contains the toolbar. */
  let barHeight = 0;

  const getToolbarSize = () =>
    gameWindow.avoidsToolbar && !document.fullscreenElement ? TOOLBAR_SIZE : 0;

  /** Match the canvas element to the aspect ratio, because SDL scales pointer positions by it. */
  function layOutCanvas() {
    if (!gameWindow) return;
    const { width, height, isScaled, avoidsToolbar } = gameWindow;
    const strip = barHeight || getToolbarSize();
    const scaleAbove = Math.min(innerWidth / width, (innerHeight - strip) / height);
    const scaleBeside = barHeight ? 0 : Math.min((innerWidth - strip) / width, innerHeight / height);
    const scale = Math.max(scaleAbove, scaleBeside);
    const isBeside = scaleBeside > scaleAbove;
    const spareWidth = innerWidth - width * scale;
    const spareHeight = innerHeight - height * scale;
    const deviceScale = scale * devicePixelRatio;
    // Touch controls are placed around a horizontal toolbar.
    if (avoidsToolbar) root.dataset.toolbar = isBeside && !hasTouchControls ? "beside" : "below";
    const top = Math.round(Math.min(spareHeight / 2, spareHeight - (isBeside ? 0 : strip)));
    const raisedTop = Math.round((spareHeight - TOUCH_AREA_HEIGHT) / 2);
    canvas.toggleAttribute("data-crisp", deviceScale >= (isScaled ? 1 : MIN_CRISP_SCALE));
    Object.assign(canvas.style, {
      left: `${Math.round(Math.min(spareWidth / 2, spareWidth - (isBeside ? strip : 0)))}px`,
      top:
        hasTouchControls && innerHeight > innerWidth
          ? `min(${top}px, max(${raisedTop}px, env(safe-area-inset-top, 0px)))`
          : `${top}px`,
      width: `${width * scale}px`,
      height: `${height * scale}px`,
    });
  }

  function requestPendingFullscreen() {
    if (!isFullscreenPending || navigator.userActivation?.isActive === false) return;
    root.requestFullscreen().catch(() => (isFullscreenPending = false));
  }

  return {
    opensWindow,

    /**
     * @param {() => void} redraw repaints the display surface on the canvas
     * @param {() => void} onResize
     */
    attachDisplay(redraw, onResize) {
      // A restored canvas is blank, and a game may flip only when something changes.
      canvas.addEventListener("contextrestored", () => redraw());
      // The picture moves before the first touch, since a move under a finger would spoil a tap.
      canvas.addEventListener("inputframe:touchcontrols", () => {
        hasTouchControls = matchMedia("(any-pointer: coarse)").matches;
        layOutCanvas();
      });
      canvas.addEventListener("inputframe:barheight", (event) => {
        barHeight = /** @type {CustomEvent<number>} */ (event).detail;
        layOutCanvas();
      });
      addEventListener("resize", () => {
        layOutCanvas();
        onResize();
      });
      document.addEventListener("fullscreenchange", () => {
        isFullscreenPending = false;
        layOutCanvas();
      });
      for (const type of ["pointerup", "keyup"]) {
        addEventListener(type, requestPendingFullscreen, { capture: true });
      }
    },

    /**
     * @param {number} width
     * @param {number} height
     * @param {boolean} isScaled whether the game asked for `SCALED`, which never interpolates
     * @param {boolean} avoidsToolbar
     */
    fitWindow(width, height, isScaled, avoidsToolbar) {
      canvas.dataset.fixedSize = "";
      gameWindow = { width, height, isScaled, avoidsToolbar };
      layOutCanvas();
    },

    getAvailableSize: () => [innerWidth, Math.max(innerHeight - getToolbarSize(), 1)],
    isFullscreen: () => isFullscreenPending || Boolean(document.fullscreenElement),

    /** @param {boolean} isFullscreen */
    setFullscreen(isFullscreen) {
      isFullscreenPending =
        isFullscreen && document.fullscreenEnabled && !document.fullscreenElement;
      if (!isFullscreen && document.fullscreenElement) document.exitFullscreen();
      requestPendingFullscreen();
    },
  };
}
