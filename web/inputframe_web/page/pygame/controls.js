// The page's side of launcher/inputframe_pygame/services.py.

const GAMEPAD_ICON =
  '<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M7 7h10a5 5 0 0 1 0 10l-2-2H9l-2 2A5 5 0 0 ' +
  '1 7 7M7.5 10v4M5.5 12h4M15.5 11v.01M18 13v.01"/></svg>';

/** @param {HTMLCanvasElement} canvas */
export function createControlsApi(canvas) {
  return {
    prefersTouch: matchMedia("(pointer: coarse)").matches,

    /** @param {string} label @param {() => void} onClick */
    addToolbarButton(label, onClick) {
      const button = document.createElement("button");
      Object.assign(button, { id: "controls", type: "button", title: label, ariaLabel: label });
      const icon = new DOMParser().parseFromString(GAMEPAD_ICON, "text/html");
      button.append(...icon.body.children);
      button.addEventListener("click", () => {
        onClick();
        canvas.focus();
      });
      document.getElementById("toolbar")?.prepend(button);
    },
  };
}
