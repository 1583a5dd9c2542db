import { createElement } from "./elements.js";

/**
 * Return a function that gives a canvas with the game's latest picture.
 * SDL closes a window by setting the canvas's width to 0, as in the `pygame.quit()` of a `finally`
 * block. The picture is copied just before that, which costs nothing in any other frame.
 * @param {HTMLCanvasElement} canvas
 */
export function trackLastPicture(canvas) {
  let finalPicture = canvas;
  Object.defineProperty(canvas, "width", {
    configurable: true,
    get: () => Reflect.get(HTMLCanvasElement.prototype, "width", canvas),
    set(newWidth) {
      const { width, height } = canvas;
      if (!newWidth && width && height) {
        finalPicture = createElement("canvas", { width, height });
        finalPicture.getContext("2d")?.drawImage(canvas, 0, 0);
      }
      Reflect.set(HTMLCanvasElement.prototype, "width", newWidth, canvas);
    },
  });
  return () => (canvas.width ? canvas : finalPicture);
}
