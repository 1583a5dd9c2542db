// Creates a report of the current run. schemas/report.schema.json has the format.
/** @import { Bridge, Manifest, Report, ReportDraft } from "../types.js" */
import { getConnectedPads } from "../../bridge/gamepads.js";
import { formatPageUrl } from "../../bridge/link-fragment.js";
import { translate } from "../../bridge/translation.js";
import { encodeBase64 } from "./base64.js";
import { createId, getTimestamp } from "./file-names.js";
import { formatCause } from "./modal.js";

const RUN_ID = createId();
const MAX_SCREENSHOT_SIZE = 960;
const JPEG_QUALITY = 0.75;
const MAX_TRACEBACK_LENGTH = 50_000;
/** The part of a report's size limit that is left for the name and the comment. */
const RESERVED_BYTES = 100_000;
const EMPTY_FRAME_TIMES = {
  count: 0,
  median_ms: 0,
  p95_ms: 0,
  max_ms: 0,
  slow_count: 0,
  slowest_at: 0,
};

/**
 * Return a report with no name or comment. A part that cannot be read is left out, with a warning.
 * @param {Manifest} manifest
 * @param {Bridge | undefined} bridge undefined if the page failed before Python started
 * @returns {Promise<ReportDraft>}
 */
export async function createReportDraft(manifest, bridge) {
  let warning = "";
  /** @template T @param {() => T} readPart */
  function readOptionalPart(readPart) {
    try {
      return readPart();
    } catch (error) {
      // The Python runtime itself may have failed.
      const cause = formatCause(error);
      warning = translate("A part of the report could not be made. {cause}", { cause });
      return undefined;
    }
  }
  const recording = readOptionalPart(() => bridge?.getLastRecording());
  const { error, traceback = error } = window.inputframe;
  /** @type {Report} */
  const report = {
    format: manifest.share.reportFormat,
    version: manifest.share.reportVersion,
    id: createId(),
    run: RUN_ID,
    game: manifest.gameId,
    build: manifest.buildId,
    created: getTimestamp(),
    url: manifest.url || formatPageUrl(),
    name: "",
    comment: "",
    traceback: traceback?.slice(-MAX_TRACEBACK_LENGTH) ?? null,
    browser: {
      user_agent: navigator.userAgent,
      language: navigator.language,
      viewport: [innerWidth, innerHeight],
      pixel_ratio: devicePixelRatio,
    },
    pads: getConnectedPads().map((pad) => pad.id),
    seconds: Number((readOptionalPart(() => bridge?.getSeconds()) ?? 0).toFixed(3)),
    frame_times: bridge?.getFrameTimes() ?? EMPTY_FRAME_TIMES,
    events: readOptionalPart(() => bridge?.getEvents()) ?? [],
    replay: null,
    screenshot: readOptionalPart(() => encodeScreenshot(bridge?.getPicture())) ?? null,
  };
  if (recording) {
    const replay = await encodeBase64(new Blob([recording.replay]));
    const byteCount = new Blob([JSON.stringify(report)]).size + replay.length + RESERVED_BYTES;
    if (byteCount <= manifest.share.maxReportBytes) report.replay = replay;
    else warning = translate("The replay is too large for a report. Share can save it as a file.");
  }
  return { report, personalText: (report.replay && recording?.personalText) || "", warning };
}

/**
 * Return `source` as the Base64 of a JPEG, or null if it is missing or empty.
 * The canvas always has a 2D context, because SDL copies each WebGL frame to it.
 * @param {HTMLCanvasElement | null | undefined} source
 */
function encodeScreenshot(source) {
  if (!source?.width || !source.height) return null;
  const scale = Math.min(MAX_SCREENSHOT_SIZE / Math.max(source.width, source.height), 1);
  const target = document.createElement("canvas");
  target.width = Math.max(Math.round(source.width * scale), 1);
  target.height = Math.max(Math.round(source.height * scale), 1);
  const context = /** @type {CanvasRenderingContext2D} */ (target.getContext("2d"));
  context.fillStyle = getComputedStyle(document.body).backgroundColor;
  context.fillRect(0, 0, target.width, target.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, target.width, target.height);
  const [header, base64] = target.toDataURL("image/jpeg", JPEG_QUALITY).split(",");
  return header.includes("image/jpeg") ? base64 : null;
}
