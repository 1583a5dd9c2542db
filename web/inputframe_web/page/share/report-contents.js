// Shows the player everything in a report, as text.
/** @import { ReportDraft } from "../types.js" */
import { createElement } from "../../bridge/elements.js";
import { translate } from "../../bridge/translation.js";
import { getPart } from "./modal.js";

/** @param {ReportDraft} draft */
export function renderContents({ report, personalText }) {
  const { screenshot, replay, traceback, events, browser, pads, frame_times: times } = report;
  getPart("screenshot").hidden = !screenshot;
  if (screenshot) drawScreenshot(screenshot).catch(console.warn);
  getPart("personal").hidden = !personalText;
  getPart("personal-text").textContent = personalText;

  const replayText = translate("The input that the game read in {seconds} s, in {size} kB.", {
    seconds: Math.round(report.seconds),
    size: Math.ceil((0.75 * (replay?.length ?? 0)) / 1000),
  });
  const timesText = translate(
    "Frames: {count}. Slow frames: {slow_count}. Median: {median_ms} ms. 95th percentile: {p95_ms} ms. Longest: {max_ms} ms.",
    times,
  );
  const eventLines = events.map(
    ({ seconds, name, fields }) => `${seconds.toFixed(1)} s  ${name}  ${JSON.stringify(fields)}`,
  );
  const viewport = `${browser.viewport.join(" × ")} @${browser.pixel_ratio}x`;
  const sections = [
    [translate("Error"), traceback],
    [translate("Replay"), replay && replayText],
    [translate("Game events"), eventLines.join("\n")],
    [translate("Browser"), `${browser.user_agent}\n${browser.language}, ${viewport}`],
    [translate("Pads"), pads.join("\n")],
    [translate("Frame times"), times.count ? timesText : ""],
    [translate("Game"), `${report.game} ${report.build}\n${report.url}\n${report.created}`],
  ];
  getPart("contents").replaceChildren(
    ...sections.flatMap(([title, text]) => (text ? createSection(String(title), text) : [])),
  );
}

/** @param {string} title @param {string} text */
function createSection(title, text) {
  return [createElement("h3", {}, title), createElement("pre", { tabIndex: 0 }, text)];
}

/**
 * This uses a canvas, because a Content-Security-Policy may block an image with a data URL.
 * @param {string} base64
 */
async function drawScreenshot(base64) {
  const canvas = /** @type {HTMLCanvasElement} */ (getPart("screenshot").firstElementChild);
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const bitmap = await createImageBitmap(new Blob([bytes], { type: "image/jpeg" }));
  Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  bitmap.close();
}
