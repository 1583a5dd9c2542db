const FONT = 'Arial, Helvetica, "Liberation Sans", sans-serif';
const ALIGNMENTS = /** @type {const} */ (["left", "center", "right"]);
const MAX_CACHE_ENTRIES = 1024;
const TAU = 2 * Math.PI;

/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */

/**
 * Create the interpreter for Python's drawing commands. Each is an opcode, then its arguments.
 * @param {HTMLCanvasElement} canvas
 * @param {string[]} commandNames indexed by opcode
 */
export function createPainter(canvas, commandNames) {
  /**
   * Images are bitmaps in main memory, which, unlike canvases, survive a GPU context loss.
   * @type {Map<number, ImageBitmap>}
   */
  const images = new Map();
  /** @type {WeakSet<ImageBitmap>} the images that are enlarged without interpolation */
  const crispImages = new WeakSet();
  /** @type {string[]} */
  const texts = [];
  /** @type {{id: number, target: OffscreenCanvas, outerContext: Context}[]} */
  const unfinishedImages = [];
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const measuringContext = getContext2d(document.createElement("canvas"));
  const formatCssColor = memoize((rgba) => `#${rgba.toString(16).padStart(8, "0")}`);
  const getGlowGradient = memoize((rgba) => {
    const gradient = measuringContext.createRadialGradient(0, 0, 0, 0, 0, 1);
    gradient.addColorStop(0, formatCssColor(rgba));
    gradient.addColorStop(1, formatCssColor(rgba - (rgba % 256)));
    return gradient;
  });

  /** @type {Context} */
  let context;
  /** @type {Float64Array} */
  let data;
  let readIndex = 0;
  // Setting these parses CSS, so they are set only on a change.
  let fillColor = -1;
  let font = "";

  const readNext = () => data[readIndex++];

  function resetCachedStyles() {
    fillColor = -1;
    font = "";
  }

  /** @param {number} color */
  function setFillColor(color) {
    if (color === fillColor) return;
    fillColor = color;
    context.fillStyle = formatCssColor(color);
  }

  /** Stroke the current path if `strokeWidth` is positive, and otherwise fill it. */
  function finishPath(color = readNext(), strokeWidth = readNext()) {
    if (strokeWidth > 0) {
      context.strokeStyle = formatCssColor(color);
      context.lineWidth = strokeWidth;
      context.stroke();
    } else {
      setFillColor(color);
      context.fill();
    }
  }

  /**
   * @param {Context} target
   * @param {number} scaleX
   * @param {number} scaleY
   */
  function beginDrawing(target, scaleX, scaleY) {
    context = target;
    context.save();
    context.scale(scaleX, scaleY);
    context.lineCap = context.lineJoin = "round";
    resetCachedStyles();
  }

  /** @type {Record<string, () => void>} */
  const commands = {
    clear(color = readNext()) {
      const { width, height } = context.canvas;
      context.save();
      context.resetTransform();
      context.fillStyle = formatCssColor(color);
      context.fillRect(0, 0, width, height);
      context.restore();
    },
    fillRect(
      x = readNext(),
      y = readNext(),
      width = readNext(),
      height = readNext(),
      color = readNext(),
    ) {
      setFillColor(color);
      context.fillRect(x, y, width, height);
    },
    drawRect(
      x = readNext(),
      y = readNext(),
      width = readNext(),
      height = readNext(),
      radius = readNext(),
    ) {
      context.beginPath();
      context.roundRect(x, y, width, height, Math.max(radius, 0));
      finishPath();
    },
    drawEllipse(x = readNext(), y = readNext(), rx = readNext(), ry = readNext()) {
      context.beginPath();
      if (rx > 0 && ry > 0) context.ellipse(x, y, rx, ry, 0, 0, TAU);
      finishPath();
    },
    drawArc(
      x = readNext(),
      y = readNext(),
      radius = readNext(),
      start = readNext(),
      end = readNext(),
    ) {
      context.beginPath();
      if (radius > 0) context.arc(x, y, radius, start, end);
      finishPath();
    },
    drawLine() {
      context.beginPath();
      context.moveTo(readNext(), readNext());
      context.lineTo(readNext(), readNext());
      finishPath();
    },
    drawPolygon(vertexCount = readNext(), color = readNext(), strokeWidth = readNext()) {
      context.beginPath();
      for (let vertex = 0; vertex < vertexCount; vertex++) context.lineTo(readNext(), readNext());
      context.closePath();
      finishPath(color, strokeWidth);
    },
    drawGlow(x = readNext(), y = readNext(), radius = readNext(), color = readNext()) {
      if (!(radius > 0 && Number.isFinite(x + y + radius))) return;
      context.save();
      context.transform(radius, 0, 0, radius, x, y);
      context.fillStyle = getGlowGradient(color);
      context.fillRect(-1, -1, 2, 2);
      context.restore();
    },
    defineText(id = readNext(), length = readNext()) {
      const bytes = new Uint8Array(data.buffer, data.byteOffset + readIndex * 8, length);
      texts[id] = decoder.decode(bytes);
      readIndex += Math.ceil(length / 8);
    },
    drawText(id = readNext(), x = readNext(), baseline = readNext(), color = readNext()) {
      const requestedFont = formatFont(readNext(), readNext());
      if (requestedFont !== font) context.font = font = requestedFont;
      context.textAlign = ALIGNMENTS[readNext()];
      setFillColor(color);
      context.fillText(texts[id], x, baseline);
    },
    drawImage(
      id = readNext(),
      x = readNext(),
      y = readNext(),
      width = readNext(),
      height = readNext(),
    ) {
      const image = images.get(id);
      if (!image) return;
      const isCrisp = crispImages.has(image);
      if (isCrisp) {
        const { a, b } = context.getTransform();
        context.imageSmoothingEnabled = width * Math.hypot(a, b) < image.width;
      }
      context.drawImage(image, x, y, width, height);
      if (isCrisp) context.imageSmoothingEnabled = true;
    },
    beginImage(
      id = readNext(),
      width = readNext(),
      height = readNext(),
      scaleX = readNext(),
      scaleY = readNext(),
    ) {
      const target = new OffscreenCanvas(width, height);
      unfinishedImages.push({ id, target, outerContext: context });
      // `willReadFrequently` selects software rendering.
      const targetContext = target.getContext("2d", { willReadFrequently: true });
      beginDrawing(/** @type {Context} */ (targetContext), scaleX, scaleY);
    },
    endImage() {
      const [{ id, target, outerContext }] = unfinishedImages.splice(-1);
      images.set(id, target.transferToImageBitmap());
      context = outerContext;
      resetCachedStyles();
    },
    freeImage(id = readNext()) {
      images.get(id)?.close();
      images.delete(id);
    },
    pushState(
      x = readNext(),
      y = readNext(),
      scale = readNext(),
      angle = readNext(),
      alpha = readNext(),
    ) {
      const cos = scale * Math.cos(angle);
      const sin = scale * Math.sin(angle);
      context.save();
      context.transform(cos, sin, -sin, cos, x, y);
      if (alpha < 1) context.globalAlpha *= Math.max(alpha, 0);
    },
    clipRect() {
      context.beginPath();
      context.rect(readNext(), readNext(), readNext(), readNext());
      context.clip();
    },
    popState() {
      context.restore();
      resetCachedStyles();
    },
  };
  const commandsByOpcode = commandNames.map((name) => commands[name]);

  return {
    /**
     * @param {Float64Array} buffer
     * @param {number} length
     * @param {{width: number, height: number}} size the view, in the game's units
     */
    paint(buffer, length, size) {
      beginDrawing(getContext2d(canvas), canvas.width / size.width, canvas.height / size.height);
      data = buffer;
      readIndex = 0;
      while (readIndex < length) commandsByOpcode[readNext()]();
      context.restore();
    },

    /**
     * @param {string} text
     * @param {number} size
     * @param {boolean} bold
     */
    measureText(text, size, bold) {
      measuringContext.font = formatFont(size, bold);
      return measuringContext.measureText(text).width;
    },

    /**
     * @param {number} id
     * @param {Uint8Array<ArrayBuffer>} png
     * @param {boolean} isCrisp
     */
    async loadImage(id, png, isCrisp) {
      const image = await createImageBitmap(new Blob([png]));
      images.set(id, image);
      if (isCrisp) crispImages.add(image);
    },
  };
}

/** @param {HTMLCanvasElement} canvas */
function getContext2d(canvas) {
  return /** @type {Context} */ (canvas.getContext("2d"));
}

/**
 * @param {number} size
 * @param {number | boolean} bold
 */
function formatFont(size, bold) {
  return `${bold ? "bold " : ""}${size}px ${FONT}`;
}

/**
 * Cache the results of `compute`. The cache is bounded, because a fade keeps producing new colours.
 * @template Value
 * @param {(key: number) => Value} compute
 */
function memoize(compute) {
  /** @type {Map<number, Value>} */
  const cache = new Map();
  return (/** @type {number} */ key) => {
    let value = cache.get(key);
    if (value === undefined) {
      if (cache.size >= MAX_CACHE_ENTRIES) cache.clear();
      value = compute(key);
      cache.set(key, value);
    }
    return value;
  };
}
