// The dialog in which a player reviews a report, and sends it or saves it.
/** @import { Bridge, Manifest, ReportDraft } from "../types.js" */
import { downloadFile } from "../../bridge/files.js";
import { translate } from "../../bridge/translation.js";
import { createId, formatFileStem } from "./file-names.js";
import { REPORT_MARKUP } from "./markup.js";
import { getPart, showError, showModal } from "./modal.js";
import { renderContents } from "./report-contents.js";
import { getReportUrl, postReport } from "./report-delivery.js";
import { ReportStorage } from "./report-storage.js";
import { createReportDraft } from "./report.js";

/** @type {ReportStorage | undefined} */
let sharedStorage;

export class ReportDialog {
  #manifest;
  #bridge;
  #onShare;
  #storage;
  #url;

  /**
   * @param {Manifest} manifest
   * @param {Bridge | undefined} bridge
   * @param {() => void} onShare switches to the Share dialog
   */
  constructor(manifest, bridge, onShare) {
    this.#manifest = manifest;
    this.#bridge = bridge;
    this.#onShare = onShare;
    this.#storage = sharedStorage ??= new ReportStorage(manifest.storageIds[0]);
    this.#url = getReportUrl(manifest);
  }

  /**
   * Show the latest unsent report, or else a new one. A new crash comes before any unsent report.
   * @param {"auto" | "new" | "unsent"} selection
   */
  async show(selection = "auto") {
    const view = showModal(REPORT_MARKUP, this.#bridge);
    getPart("close").focus();
    const [newDraft, unsentDrafts] = await Promise.all([
      createReportDraft(this.#manifest, this.#bridge),
      this.#storage.listUnsent(),
    ]);
    if (!view.isConnected) return;
    const unsentDraft = unsentDrafts.at(-1);
    const { run, traceback } = newDraft.report;
    const isNewCrash =
      traceback && (unsentDraft?.report.run !== run || !unsentDraft.report.traceback);
    const prefersUnsent = selection === "auto" ? !isNewCrash : selection === "unsent";
    const draft = (prefersUnsent && unsentDraft) || newDraft;
    if (draft === newDraft) Object.assign(draft.report, this.#storage.typedText);
    this.#renderUnsentNotice(draft, unsentDraft);
    this.#renderForm(draft, view, draft === unsentDraft);
  }

  /** @param {ReportDraft} draft @param {ReportDraft | undefined} unsentDraft */
  #renderUnsentNotice(draft, unsentDraft) {
    if (!unsentDraft) return;
    const isShown = draft === unsentDraft;
    const time = new Date(unsentDraft.report.created).toLocaleString(undefined, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    getPart("unsent").hidden = false;
    getPart("unsent-about").textContent = isShown
      ? translate("This report, from {time}, has not been sent.", { time })
      : translate("An earlier report, from {time}, has not been sent.", { time });
    getPart("show-unsent").hidden = isShown;
    getPart("show-new").hidden = getPart("discard").hidden = !isShown;
    getPart("show-unsent").onclick = () => this.show("unsent");
    getPart("show-new").onclick = () => {
      this.#clearTypedComment(draft);
      this.show("new");
    };
    getPart("discard").onclick = () => {
      this.#clearTypedComment(draft);
      this.#storage.replaceUnsent(draft.report.id);
      this.show();
    };
  }

  /** @param {ReportDraft} draft @param {HTMLElement} view @param {boolean} isUnsent */
  #renderForm(draft, view, isUnsent) {
    const url = this.#url;
    const [nameField, commentField] = [getPart("name"), getPart("comment")];
    nameField.value = draft.report.name;
    commentField.value = draft.report.comment;
    const readFields = () => ({ name: nameField.value, comment: commentField.value });
    nameField.oninput = commentField.oninput = () => (this.#storage.typedText = readFields());

    let storedId = draft.report.id;
    let isIdUsed = isUnsent;
    function applyFields() {
      const { report } = draft;
      const fields = readFields();
      // A receiver that already has this id would ignore the edit.
      const isEdited = fields.name !== report.name || fields.comment !== report.comment;
      draft.report = { ...report, ...fields, id: isIdUsed && isEdited ? createId() : report.id };
      isIdUsed = true;
    }

    getPart("recipient").textContent = url
      ? translate("Nothing leaves this device until you press Send. It then goes to {host}.", {
          host: url.host,
        })
      : this.#describeRecipient();
    getPart("send").hidden = !url;
    getPart("save").classList.toggle("main", !url);
    getPart("save").onclick = () => {
      applyFields();
      this.#saveFile(draft);
    };
    getPart("send").onclick = () => {
      if (!url || view.ariaBusy) return;
      applyFields();
      // It is stored first, because the player may close the tab during the request.
      this.#storage.replaceUnsent(storedId, { ...draft });
      storedId = draft.report.id;
      this.#sendReport({ ...draft }, url, view);
    };
    getPart("share").hidden = Boolean(window.inputframe.error) && !draft.report.replay;
    getPart("share").onclick = this.#onShare;
    renderContents(draft);
    getPart("form").hidden = false;
    if (draft.warning) showError(draft.warning);
    // An on-screen keyboard would cover the dialog before the player has read it.
    if (matchMedia("(pointer: fine)").matches) commentField.focus({ preventScroll: true });
  }

  #describeRecipient() {
    const { contact } = this.#manifest.report;
    return contact
      ? translate("Save the file, and send it to {contact}.", { contact })
      : translate("Save the file, and send it to the person who sent you the link.");
  }

  /** @param {ReportDraft} draft */
  #saveFile({ report }) {
    const stem = formatFileStem(report.game, report.created, report.id);
    const name = stem + this.#manifest.share.reportSuffix;
    downloadFile(name, JSON.stringify(report));
    getPart("status").textContent = translate("Look for {name} in your downloads.", { name });
    this.#clearTypedComment({ report });
  }

  /** @param {ReportDraft} draft @param {URL} url @param {HTMLElement} view */
  async #sendReport(draft, url, view) {
    view.ariaBusy = "true";
    getPart("problem").hidden = true;
    getPart("status").textContent = translate("Sending…");
    const error = await postReport(url, draft.report).catch((cause) => cause);
    if (!error) {
      this.#clearTypedComment(draft);
      await this.#storage.replaceUnsent(draft.report.id);
    }
    if (!view.isConnected) return;
    view.ariaBusy = null;
    getPart("status").textContent = "";
    if (error) {
      const advice = translate("The report is kept, so you can try again.");
      getPart("send").textContent = translate("Try again");
      getPart("recipient").textContent = this.#describeRecipient();
      showError(`${error.message} ${advice}`);
    } else {
      getPart("form").hidden = getPart("unsent").hidden = true;
      getPart("sent").hidden = false;
      getPart("done").onclick = () => getPart("close").click();
      getPart("done").focus();
    }
  }

  /** @param {Pick<ReportDraft, "report">} draft whose comment must not start the next report */
  #clearTypedComment({ report }) {
    const { name, comment } = this.#storage.typedText;
    if (comment === report.comment) this.#storage.typedText = { name, comment: "" };
  }
}
