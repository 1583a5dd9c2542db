import { getConnectedPads } from "../../bridge/gamepads.js";

/**
 * Close `dialog` when a gamepad button is pressed and released, so the game never gets the press.
 * A button that is already down, such as the one that opened the dialog, is ignored.
 * This polls the Gamepad API directly, because the game is paused or has crashed.
 * @param {HTMLDialogElement} dialog
 * @param {HTMLElement} hint shown while a pad is connected
 */
export function closeOnPadButton(dialog, hint) {
  const releasedButtons = new Set();
  const pressedButtons = new Set();

  function pollPads() {
    if (!dialog.open || !hint.isConnected) return;
    const pads = getConnectedPads();
    hint.hidden = !pads.length;
    for (const pad of pads) {
      pad.buttons.forEach(({ pressed }, buttonIndex) => {
        const buttonKey = `${pad.index}/${buttonIndex}`;
        if (!pressed && pressedButtons.has(buttonKey)) dialog.close();
        else if (!pressed) releasedButtons.add(buttonKey);
        else if (releasedButtons.has(buttonKey)) pressedButtons.add(buttonKey);
      });
    }
    requestAnimationFrame(pollPads);
  }
  pollPads();
}
