// The JavaScript side of `PageShell`.
import { formatPageUrl, setLinkField } from "./link-fragment.js";
import { addNoticeButtons } from "./notice-buttons.js";
import { translate } from "./translation.js";

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./view.js").View} view is marked as stale when the picture moves
 */
export function createShellApi(canvas, view) {
  /** @param {string} fragment */
  function openFragment(fragment) {
    history.pushState(null, "", formatPageUrl(fragment));
    location.reload();
  }

  /** @param {string} seconds */
  function restartReplay(seconds) {
    setLinkField("t", seconds);
    location.reload();
  }

  return {
    openFragment,
    restartReplay,

    /** @param {string} name */
    removeLinkField: (name) => setLinkField(name, null),

    /** @param {string} seedFragment */
    offerReplayActions(seedFragment) {
      addNoticeButtons([
        { label: translate("Watch again"), onClick: () => restartReplay("0") },
        { label: translate("Play this seed"), onClick: () => openFragment(seedFragment) },
      ]);
    },

    /**
     * Ask page/pygame/display.js to keep the picture above the viewer's bar.
     * @param {number} height in CSS pixels
     */
    reserveBarHeight(height) {
      canvas.dispatchEvent(new CustomEvent("inputframe:barheight", { detail: height }));
      view.isStale = true;
    },
  };
}
