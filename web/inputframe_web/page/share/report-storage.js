// Keeps unsent reports and typed text across a reload, or in memory where storage is denied.
/** @import { ReportDraft } from "../types.js" */
import { Database } from "../../bridge/storage.js";

const MAX_UNSENT_REPORTS = 3;

export class ReportStorage {
  #database = new Database();
  /** It has no "/", unlike the key of any file that a game saves. */
  #key;
  /** @type {ReportDraft[]} */
  #unsentDrafts = [];
  #typedText = { name: "", comment: "" };
  #isPersistent = true;

  /** @param {string} storageId */
  constructor(storageId) {
    this.#key = `inputframe-reports:${storageId}`;
    try {
      Object.assign(this.#typedText, JSON.parse(sessionStorage.getItem(this.#key) ?? "{}"));
    } catch {
      // Storage is denied.
    }
  }

  get typedText() {
    return this.#typedText;
  }

  set typedText(typedText) {
    this.#typedText = typedText;
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(typedText));
    } catch {
      // Storage is denied or full.
    }
  }

  /** Return the unsent reports, oldest first. */
  async listUnsent() {
    const text = await this.#database.read(this.#key).catch(() => null);
    if (text !== null && this.#isPersistent) this.#unsentDrafts = parseDrafts(text);
    return this.#unsentDrafts;
  }

  /**
   * Remove the report `id`, and append `replacement` if there is one.
   * @param {string} id
   * @param {ReportDraft} [replacement]
   */
  async replaceUnsent(id, replacement) {
    const applyChange = (/** @type {ReportDraft[]} */ drafts) =>
      drafts
        .filter(({ report }) => report.id !== id)
        .concat(replacement ?? [])
        .slice(-MAX_UNSENT_REPORTS);
    this.#unsentDrafts = applyChange(this.#unsentDrafts);
    await this.#database
      .update(this.#key, (text) => JSON.stringify(applyChange(parseDrafts(text))))
      .catch(() => (this.#isPersistent = false));
  }
}

/** @param {string | undefined} text @returns {ReportDraft[]} */
function parseDrafts(text) {
  try {
    return JSON.parse(text ?? "[]").filter((/** @type {any} */ draft) => draft.report.id);
  } catch {
    return [];
  }
}
