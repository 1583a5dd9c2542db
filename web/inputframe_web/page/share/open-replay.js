// Converts a link, a replay file or a report to a URL fragment for the game. Only Python decodes it.
/** @import { ShareConfig } from "../types.js" */
import { formatPageUrl, stripTrailingPunctuation } from "../../bridge/link-fragment.js";
import { markTranslatable, translate } from "../../bridge/translation.js";
import { encodeBase64 } from "./base64.js";
import { resolveUrl } from "./urls.js";

/** The longest interval without data. The total download time is unlimited. */
const STALL_TIMEOUT_MS = 30_000;
/** A report is a JSON object, which may follow a byte order mark or white space. */
const REPORT_START = /^\s*\{/;

/**
 * Restarts the game with the fragment of a pasted link. The rest of the link is never used.
 * @param {string} text
 * @param {ShareConfig} config
 */
export function openLink(text, config) {
  const link = stripTrailingPunctuation(text.replace(/\s/g, ""));
  const fragment = /#([^#]*=[^#]*)$/.exec(link)?.[1];
  if (!fragment)
    throw new Error(translate("That is not a game's link, or it has lost its part after “#”."));
  if (fragment.length > 2 * config.maxFileBytes) {
    const limit = getLimitMegabytes(config);
    throw new Error(translate("That link is over a replay's limit of {limit} MB.", { limit }));
  }
  restartWithFragment(fragment, config);
}

/**
 * Restarts the game with a replay file.
 * @param {File} file
 * @param {ShareConfig} config
 */
export async function openFile(file, config) {
  restartWithFragment(await readReplayFragment(file.stream(), file.name, config), config);
}

/**
 * Download the replay at `#watch=PATH`, and return it as a fragment. PATH must be inside the
 * page's directory. `Downloader` does not apply: it requires a known size and checksum.
 * @param {ShareConfig} config
 */
export async function fetchHostedReplay(config) {
  const fragment = stripTrailingPunctuation(location.hash.slice(1));
  const path = new URLSearchParams(fragment).get("watch") ?? "";
  const name = path.slice(0, 80);
  const directoryUrl = new URL(".", location.href).href;
  const url = /^[^\\/:%?#][^\\:%?#]*$/.test(path) ? resolveUrl(path) : null;
  if (!url?.href.startsWith(directoryUrl)) {
    throw new Error(
      translate("“{name}” is not a file beside this game, so it was not fetched.", { name }),
    );
  }
  const controller = new AbortController();
  let timerId = 0;
  function restartTimer() {
    clearTimeout(timerId);
    timerId = window.setTimeout(() => controller.abort(), STALL_TIMEOUT_MS);
  }

  restartTimer();
  try {
    const { signal } = controller;
    const response = await fetch(url, { redirect: "error", signal }).catch(() => undefined);
    if (!response?.ok || !response.body) {
      const message = response
        ? markTranslatable(
            "The replay “{name}” could not be fetched: the server answered {status}.",
          )
        : markTranslatable("The replay “{name}” could not be fetched.");
      throw new Error(translate(message, { name, status: response?.status }));
    }
    restartTimer();
    return await readReplayFragment(response.body, name, config, restartTimer);
  } finally {
    clearTimeout(timerId);
  }
}

/**
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream
 * @param {string} name
 * @param {ShareConfig} config
 * @param {() => void} [onChunk] called for each chunk received
 */
async function readReplayFragment(stream, name, config, onChunk) {
  const reader = stream.getReader();
  const rejectAsUnreadable = () =>
    Promise.reject(new Error(translate("“{name}” could not be read.", { name })));
  const chunks = [];
  let byteCount = 0;
  let isReport = false;
  for (let chunk; (chunk = (await reader.read().catch(rejectAsUnreadable)).value);) {
    if (!byteCount) isReport = REPORT_START.test(new TextDecoder().decode(chunk.subarray(0, 64)));
    chunks.push(chunk);
    onChunk?.();
    byteCount += chunk.length;
    if (isReport && byteCount > config.maxReportBytes) {
      reader.cancel();
      const limit = config.maxReportBytes >> 20;
      throw new Error(
        translate("“{name}” is over a report's limit of {limit} MB.", { name, limit }),
      );
    }
    if (!isReport && byteCount > config.maxFileBytes) {
      reader.cancel();
      const limit = getLimitMegabytes(config);
      throw new Error(
        translate("“{name}” is over a replay's limit of {limit} MB.", { name, limit }),
      );
    }
  }
  const file = new Blob(chunks);
  if (!isReport && (await file.slice(0, config.magic.length).text()) !== config.magic) {
    throw new Error(translate("“{name}” is not a replay.", { name }));
  }
  const base64 = isReport ? await readReportReplay(file, name, config) : await encodeBase64(file);
  return `replay=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * Return the Base64 of the replay in the report `file`.
 * @param {Blob} file
 * @param {string} name
 * @param {ShareConfig} config
 */
async function readReportReplay(file, name, config) {
  const report = await new Response(file).json().catch(() => undefined);
  if (report?.format !== config.reportFormat) {
    throw new Error(translate("“{name}” is not a replay or a complete report.", { name }));
  }
  if (report.version !== config.reportVersion) {
    throw new Error(translate("Open “{name}” in the latest version of the game.", { name }));
  }
  // Any other character, such as "&", could add a field to the fragment.
  if (typeof report.replay !== "string" || !report.replay || /[^\w+/=]/.test(report.replay)) {
    throw new Error(translate("The report “{name}” has no replay.", { name }));
  }
  return /** @type {string} */ (report.replay);
}

/** @param {ShareConfig} config */
function getLimitMegabytes(config) {
  return config.maxFileBytes >> 20;
}

/**
 * Validate `fragment`, then reload with it. A long fragment goes in `history.state`, which survives
 * a reload, holds more than a URL, and works in an iframe without storage access.
 * @param {string} fragment
 * @param {ShareConfig} config
 */
function restartWithFragment(fragment, config) {
  const error = window.inputframe.findLinkError?.(fragment);
  if (error) throw new Error(error);
  if (fragment.length <= config.maxShortLinkLength) {
    history.pushState(null, "", formatPageUrl(fragment));
  } else {
    history.pushState({ fragment }, "", formatPageUrl("opened"));
  }
  location.reload();
}
