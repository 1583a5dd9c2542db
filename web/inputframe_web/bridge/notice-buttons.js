// Buttons in the notice that the page shows once the game has stopped.
import { createElement } from "./elements.js";
import { getConnectedPads } from "./gamepads.js";

const BUTTON_CLASS = "notice-action";
const KEY_OFFSETS = new Map([
  ["ArrowLeft", -1],
  ["ArrowRight", 1],
]);
/** Indices in the standard gamepad mapping. */
const PAD_SOUTH = 0;
const PAD_OFFSETS = new Map([
  [14, -1],
  [15, 1],
]);

/**
 * Replace the notice's Reload button with `actions`, which a keyboard or a pad can also select.
 * @param {{label: string, onClick: () => void}[]} actions
 */
export function addNoticeButtons(actions) {
  const reloadButton = document.getElementById("reload");
  if (!reloadButton || document.querySelector(`.${BUTTON_CLASS}`)) return;
  const buttons = actions.map(({ label, onClick }) =>
    createElement("button", { type: "button", className: BUTTON_CLASS, onclick: onClick }, label),
  );
  reloadButton.hidden = true;
  reloadButton.after(...buttons);

  const getFocusedIndex = () => buttons.findIndex((button) => button === document.activeElement);

  /** @param {number | undefined} offset */
  function moveFocus(offset) {
    if (offset === undefined) return;
    const index = Math.min(Math.max(getFocusedIndex() + offset, 0), buttons.length - 1);
    // A pad's input does not make a browser show the focus ring.
    buttons[index].focus(/** @type {FocusOptions} */ ({ focusVisible: true }));
  }

  for (const button of buttons) {
    button.onkeydown =
      button.onkeyup =
      button.onkeypress =
        (event) => {
          event.stopPropagation(); // SDL would cancel it at the window.
          if (event.repeat) event.preventDefault();
          else if (event.type === "keydown") moveFocus(KEY_OFFSETS.get(event.key));
        };
  }
  const root = document.documentElement;
  const observer = new MutationObserver(() => {
    if (root.dataset.state !== "stopped") return;
    observer.disconnect();
    moveFocus(0);
    pollPadPresses((buttonIndex) => {
      if (document.querySelector("dialog[open]")) return;
      if (buttonIndex === PAD_SOUTH) buttons[Math.max(getFocusedIndex(), 0)].click();
      else moveFocus(PAD_OFFSETS.get(buttonIndex));
    });
  });
  observer.observe(root, { attributeFilter: ["data-state"] });
}

/**
 * Poll the Gamepad API directly, since the game has stopped. A button that is already down does
 * not count until its next press.
 * @param {(buttonIndex: number) => void} onPress
 */
function pollPadPresses(onPress) {
  const releasedButtons = new Set();

  function pollPads() {
    for (const pad of getConnectedPads()) {
      pad.buttons.forEach(({ pressed }, buttonIndex) => {
        const buttonKey = `${pad.index}/${buttonIndex}`;
        if (!pressed) releasedButtons.add(buttonKey);
        else if (releasedButtons.delete(buttonKey)) onPress(buttonIndex);
      });
    }
    requestAnimationFrame(pollPads);
  }

  pollPads();
}
