// Records reads and changes in Emscripten's in-memory file system, which Python and C code both write to.

/**
 * @typedef {object} Change
 * @property {Set<number>} chunkIndexes the chunks whose bytes may have changed
 * @property {Uint8Array | "directory" | {size: number, crc: number}} [original] what the path held
 *   when observation began
 */

export class FileSystemObserver {
  /** @type {Map<string, Change>} */
  #changes = new Map();
  #changedNodes = new WeakSet();
  #readNodes = new WeakSet();
  #fileSystem;
  #firstNewNodeId;
  #chunkBytes;
  #onChange;

  /**
   * @param {any} fileSystem
   * @param {number} chunkBytes
   * @param {() => void} onChange called inside a system call, before the change is applied
   */
  constructor(fileSystem, chunkBytes, onChange) {
    this.#fileSystem = fileSystem;
    this.#firstNewNodeId = fileSystem.nextInode;
    this.#chunkBytes = chunkBytes;
    this.#onChange = onChange;
    // All nodes share these tables. `FS.trackingDelegate` reports no offsets and no truncation.
    const { dir, file } = fileSystem.filesystems.MEMFS.ops_table;
    observeCalls(dir.node, "mknod", (parent, name) => this.#recordPath(this.#join(parent, name)));
    for (const operation of ["unlink", "rmdir"]) {
      observeCalls(dir.node, operation, (parent, name) => this.#recordNode(parent.contents[name]));
    }
    observeCalls(dir.node, "rename", (node, parent, name) => {
      if (Object.hasOwn(parent.contents, name)) this.#recordNode(parent.contents[name]);
      this.#recordMove(node, this.#join(parent, name));
    });
    observeCalls(file.node, "setattr", (node, { size = node.usedBytes }) => {
      this.#recordNode(node, Math.min(size, node.usedBytes), size);
    });
    for (const operation of ["read", "mmap"]) {
      observeCalls(file.stream, operation, ({ node }) => this.#readNodes.add(node));
    }
    observeCalls(file.stream, "write", ({ node }, _buffer, _offset, length, position) => {
      this.#recordNode(node, Math.min(position, node.usedBytes), position + length);
    });
    observeCalls(file.stream, "msync", ({ node }, _buffer, position, length) => {
      this.#recordNode(node, Math.min(position, node.usedBytes), position + length);
    });
  }

  /**
   * Return a function that tells whether the file now at `path` has been read, even if renamed.
   * @param {string} path
   */
  watchReads(path) {
    const { node } = this.#fileSystem.lookupPath(path);
    this.#readNodes.delete(node);
    return () => this.#readNodes.has(node);
  }

  hasWritableStream() {
    const { streams, isFile } = this.#fileSystem;
    return streams.some((/** @type {any} */ stream) => stream?.isWrite && isFile(stream.node.mode));
  }

  /** Return the changes since the last call. */
  takeChanges() {
    const changes = [...this.#changes].map(([path, { chunkIndexes, original }]) => ({
      path,
      chunkIndexes,
      original,
    }));
    this.#changes.clear();
    return changes;
  }

  /** @param {any} parent @param {string} name */
  #join(parent, name) {
    return `${this.#fileSystem.getPath(parent).replace(/\/$/, "")}/${name}`;
  }

  /** @param {string} path @param {number} start @param {number} end a range of bytes */
  #recordPath(path, start = 0, end = 0) {
    const change = this.#changes.get(path) ?? { chunkIndexes: new Set() };
    this.#changes.set(path, change);
    const chunkBytes = this.#chunkBytes;
    for (let index = Math.floor(start / chunkBytes); index * chunkBytes < end; index++) {
      change.chunkIndexes.add(index);
    }
    this.#onChange();
    return change;
  }

  /** @param {any} node @param {number} start @param {number} end a range of bytes */
  #recordNode(node, start = 0, end = 0) {
    const change = this.#recordPath(this.#fileSystem.getPath(node), start, end);
    if (node.id >= this.#firstNewNodeId || this.#changedNodes.has(node)) return;
    this.#changedNodes.add(node);
    const isDirectory = this.#fileSystem.isDir(node.mode);
    // A deferred file has a checksum, since its contents may not have been downloaded.
    change.original ??= node.publishedChecksum;
    change.original ??= isDirectory ? "directory" : node.contents?.slice(0, node.usedBytes);
  }

  /** @param {any} node @param {string} newPath */
  #recordMove(node, newPath) {
    this.#recordNode(node);
    this.#recordPath(newPath, 0, node.usedBytes);
    if (!this.#fileSystem.isDir(node.mode)) return;
    for (const [name, child] of Object.entries(node.contents)) {
      this.#recordMove(child, `${newPath}/${name}`);
    }
  }
}

/**
 * Call `listener` before each call of `operations[name]`, with the same arguments.
 * @param {any} operations
 * @param {string} name
 * @param {(...values: any[]) => void} listener
 */
function observeCalls(operations, name, listener) {
  const operation = operations[name];
  operations[name] = (/** @type {unknown[]} */ ...values) => {
    listener(...values);
    return operation(...values);
  };
}
