// Selects the page's language, and downloads its catalog for the page and for Python.
/** @import { Downloader } from "./downloads.js" */
/** @import { LanguageConfig } from "./types.js" */
import { translateElements } from "../bridge/translation.js";

const SOURCE_LANGUAGE = "en";

export class PageLanguages {
  #config;
  #downloader;
  #available;
  #language = SOURCE_LANGUAGE;
  /** @type {Map<string, string>} The JSON of each requested catalog, or "" if it failed. */
  #catalogTexts = new Map();

  /**
   * Show the page in the language that `fragment` or the browser requests.
   * @param {LanguageConfig} config
   * @param {Downloader} downloader
   * @param {string} fragment
   */
  constructor(config, downloader, fragment) {
    this.#config = config;
    this.#downloader = downloader;
    this.#available = [SOURCE_LANGUAGE, ...Object.keys(config.catalogs)].sort();
    const requests = [/[#&]lang=([\w-]+)/.exec(`#${fragment}`)?.[1] ?? "", ...navigator.languages];
    const matches = requests.map((request) => matchLanguage(request, this.#available));
    this.#showLanguage(matches.find(Boolean) ?? SOURCE_LANGUAGE);
  }

  /** Download the catalog of the page's language. After a failure, its text stays in English. */
  async downloadCatalog() {
    const language = this.#language;
    const file = this.#config.catalogs[language]?.file;
    if (!file) return;
    this.#storeCatalog(language, await this.#downloader.download(file).catch(console.warn));
    this.#showLanguage(language);
  }

  /** The module that _platforms/browser/catalogs.py imports. */
  pythonApi = {
    getAvailable: () => this.#available.join(" "),
    getPreferred: () => navigator.languages.join(" "),
    readCatalog: (/** @type {string} */ language) => this.#readCatalog(language),
    showLanguage: (/** @type {string} */ language) => this.#showLanguage(language),
  };

  /** @param {string} language blocks if it is not the one that `downloadCatalog` requested */
  #readCatalog(language) {
    const file = this.#config.catalogs[language]?.file;
    if (!file) return JSON.stringify({ language, messages: {}, plurals: {} });
    if (!this.#catalogTexts.has(language)) {
      try {
        this.#storeCatalog(language, this.#downloader.downloadSynchronously(file));
      } catch (error) {
        console.warn(error);
      }
    }
    return this.#catalogTexts.get(language);
  }

  /** @param {string} language @param {Uint8Array | void} bytes */
  #storeCatalog(language, bytes) {
    this.#catalogTexts.set(language, bytes ? new TextDecoder().decode(bytes) : "");
  }

  /** @param {string} language */
  #showLanguage(language) {
    const { catalogs, shellMessages } = this.#config;
    const text = this.#catalogTexts.get(language);
    const shellTranslations = catalogs[language]?.shellTranslations ?? [];
    window.inputframe.translations = new Map(
      text
        ? Object.entries(JSON.parse(text).messages)
        : shellTranslations.map((translation, index) => [shellMessages[index], translation]),
    );
    document.documentElement.lang = this.#language = language;
    translateElements(document);
  }
}

/**
 * The rule of `match_language` in the library, which is not running yet.
 * @param {string} request
 * @param {string[]} available sorted
 */
function matchLanguage(request, available) {
  const tag = `${request.toLowerCase().replaceAll("_", "-")}-`;
  return (
    available.findLast((language) => tag.startsWith(`${language.toLowerCase()}-`)) ??
    available.find((language) => language.startsWith(`${tag.split("-")[0]}-`))
  );
}
