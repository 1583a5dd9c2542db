/** Typed-array views of a Python buffer, which avoid a copy or a proxy per frame. */
export class SharedBuffer {
  #source;
  #handle;
  #ints;

  /** @param {import("./types.js").PythonBuffer} source */
  constructor(source) {
    this.#source = source;
    this.#handle = source.getBuffer("f64");
    this.#ints = createInt32View(this.#handle.data);
  }

  get doubles() {
    this.#refreshViews();
    return this.#handle.data;
  }

  get ints() {
    this.#refreshViews();
    return this.#ints;
  }

  release() {
    this.#handle.release();
  }

  /** Recreate the views if WebAssembly memory has grown, which detaches them. */
  #refreshViews() {
    if (this.#ints.length) return;
    this.#handle.release();
    this.#handle = this.#source.getBuffer("f64");
    this.#ints = createInt32View(this.#handle.data);
  }
}

/** @param {Float64Array} doubles */
function createInt32View(doubles) {
  return new Int32Array(doubles.buffer, doubles.byteOffset, doubles.length * 2);
}
