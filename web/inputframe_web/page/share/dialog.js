// The Share dialog. The page imports this bundle on first use.
/** @import { Bridge, Manifest } from "../types.js" */
import { downloadFile } from "../../bridge/files.js";
import { formatPageUrl } from "../../bridge/link-fragment.js";
import { translate } from "../../bridge/translation.js";
import { formatFileStem } from "./file-names.js";
import { MARKUP } from "./markup.js";
import { formatCause, getPart, isModalOpen, showError, showModal } from "./modal.js";
import { fetchHostedReplay, openFile, openLink } from "./open-replay.js";
import { ReportDialog } from "./report-dialog.js";

export { fetchHostedReplay, openFile };

/**
 * Show the dialog, and pause the game until it closes.
 * @param {Manifest} manifest
 * @param {Bridge | undefined} bridge
 * @param {string} errorMessage why a link or a replay could not be opened, or ""
 */
export function showDialog(manifest, bridge, errorMessage) {
  if (!isModalOpen()) new ShareDialog(manifest, bridge).show(!errorMessage);
  if (errorMessage) showError(errorMessage);
}

/**
 * Show the report dialog, and pause the game until it closes.
 * @param {Manifest} manifest
 * @param {Bridge | undefined} bridge
 */
export function showReportDialog(manifest, bridge) {
  const showShareDialog = () => new ShareDialog(manifest, bridge).show(true);
  if (bridge?.isPlayback()) showShareDialog();
  else new ReportDialog(manifest, bridge, showShareDialog).show();
}

class ShareDialog {
  #manifest;
  #bridge;

  /** @param {Manifest} manifest @param {Bridge | undefined} bridge */
  constructor(manifest, bridge) {
    this.#manifest = manifest;
    this.#bridge = bridge;
  }

  /** @param {boolean} shouldCopyLink whether to copy the play link to the clipboard */
  show(shouldCopyLink) {
    showModal(MARKUP, this.#bridge);
    getPart("feedback").hidden = Boolean(this.#bridge?.isPlayback());
    getPart("show-report").onclick = () => showReportDialog(this.#manifest, this.#bridge);
    const link = this.#bridge?.link();
    const hasReplay = this.#renderReplaySection();
    // A game that does not use inputframe has only its URL to share.
    const isPlainGame = !link && !window.inputframe.error;
    renderLink("play", link ?? (this.#manifest.url || location.href));
    getPart("play").hidden = !link && !isPlainGame;
    getPart("play-about").hidden = getPart("open").hidden = isPlainGame && !hasReplay;
    this.#addOpenHandlers();
    if (!shouldCopyLink) getPart("close").focus();
    else if (!getPart("play").hidden) copyLink("play");
    else getPart("save").focus();
  }

  #renderReplaySection() {
    const { gameId, share } = this.#manifest;
    const replay = this.#getReplay();
    getPart("replay").hidden = !replay;
    if (!replay) return false;
    const link = replay.length <= share.maxShortLinkLength ? this.#bridge?.replayLink() : null;
    const isLinkShortEnough = Boolean(link && link.length <= share.maxShortLinkLength);
    const size = Math.ceil(replay.length / 1000);
    getPart("replay-about").textContent = [
      window.inputframe.error
        ? translate("The input that the game read up to the error, in {size} kB.", { size })
        : translate("The input that the game read so far, in {size} kB.", { size }),
      ...(isLinkShortEnough ? [] : [translate("It is too long for a link.")]),
      translate("Nothing leaves this device until you send it."),
    ].join(" ");
    const personalText = this.#bridge?.getPersonalText() ?? "";
    getPart("personal").hidden = !personalText;
    getPart("personal-text").textContent = personalText;
    if (link && isLinkShortEnough) renderLink("replay", link);
    getPart("replay-link").hidden = getPart("replay-copy").hidden = !isLinkShortEnough;
    getPart("save").classList.toggle("main", Boolean(window.inputframe.error));
    getPart("save").onclick = () => {
      const name = formatFileStem(gameId) + share.suffix;
      downloadFile(name, replay);
      getPart("replay-status").textContent = translate("Look for {name} in your downloads.", {
        name,
      });
    };
    return true;
  }

  #getReplay() {
    try {
      return this.#bridge?.getReplay();
    } catch (error) {
      // `getReplay` calls the game's `state` callback, which may raise.
      const cause = formatCause(error);
      showError(translate("The replay could not be made. {cause}", { cause }));
      return null;
    }
  }

  #addOpenHandlers() {
    const config = this.#manifest.share;
    getPart("paste").onsubmit = (event) => {
      event.preventDefault();
      try {
        openLink(getPart("pasted").value, config);
      } catch (error) {
        showError(error);
      }
    };
    getPart("choose").onclick = () => getPart("file").click();
    getPart("file").onchange = () => {
      const file = getPart("file").files?.[0];
      if (file) openFile(file, config).catch(showError);
      getPart("file").value = "";
    };
    getPart("leave").hidden = !location.hash;
    getPart("leave").onclick = () => location.assign(formatPageUrl());
  }
}

/** @param {"play" | "replay"} kind @param {string} link */
function renderLink(kind, link) {
  const field = getPart(`${kind}-link`);
  field.value = link;
  field.onclick = () => field.select();
  getPart(`${kind}-copy`).onclick = () => copyLink(kind);
}

/** @param {"play" | "replay"} kind */
async function copyLink(kind) {
  const field = getPart(`${kind}-link`);
  const statuses = { play: getPart("play-status"), replay: getPart("replay-status") };
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length, "backward");
  // Try `execCommand` first: it also works in a cross-origin iframe and without HTTPS.
  const writeToClipboard = async () => navigator.clipboard.writeText(field.value).then(() => true);
  const isCopied = document.execCommand("copy") || (await writeToClipboard().catch(() => false));
  statuses.play.textContent = statuses.replay.textContent = "";
  statuses[kind].textContent = isCopied
    ? translate("Copied.")
    : translate("This page may not use the clipboard. The link is selected for you to copy.");
}
