/** @import { Manifest, Report } from "../types.js" */
import { translate } from "../../bridge/translation.js";
import { resolveUrl } from "./urls.js";

/** Upload progress events would require a preflight, so the timeout grows with the size. */
const BASE_TIMEOUT_MS = 20_000;
const MIN_BYTES_PER_MS = 30;

/**
 * Return the URL that receives reports, or null if there is none.
 * @param {Manifest} manifest
 */
export function getReportUrl(manifest) {
  // The development server injects this element, with page/live.js.
  const url = document.getElementById("live") ? "reports" : manifest.report.url;
  return url ? resolveUrl(url) : null;
}

/**
 * Post `report`. Unless the receiver acknowledges its id, throw an error for the player.
 * @param {URL} url
 * @param {Report} report
 */
export async function postReport(url, report) {
  const body = new Blob([JSON.stringify(report)], { type: "text/plain" });
  const controller = new AbortController();
  const { signal } = controller;
  const timeoutMs = BASE_TIMEOUT_MS + body.size / MIN_BYTES_PER_MS;
  const timerId = setTimeout(() => controller.abort(), timeoutMs);
  // The player agreed to this recipient only, so a redirect is an error.
  const response = await fetch(url, { method: "POST", body, redirect: "error", signal }).catch(
    () => undefined,
  );
  const receipt = await response?.json().catch(() => undefined);
  clearTimeout(timerId);
  if (response?.ok && receipt?.id === report.id) return;

  const values = { host: url.host, status: response?.status };
  if (signal.aborted) throw new Error(translate("{host} did not answer in time.", values));
  if (!response) throw new Error(translate("{host} could not be reached.", values));
  if (response.ok) throw new Error(translate("{host} did not confirm the report.", values));
  throw new Error(translate("{host} refused the report, with status {status}.", values));
}
