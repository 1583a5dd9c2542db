// Resolves a game's paths as Windows does, at the system calls that Python and C code share.
// This cannot be Python: a system call runs with the interpreter's lock released.

const AT_FDCWD = -100;
const ENOENT = 44;

/**
 * Accept backslashes and any letter case below `root`, and report each file that fails to open.
 * @param {any} emscriptenModule
 * @param {string} root the game's directory
 * @param {string[]} baseDirectories a relative path that is missing in one is tried in the others
 */
export function patchPathLookup({ FS, SYSCALLS }, root, ...baseDirectories) {
  /** @param {string} path */
  function isExistingPath(path) {
    try {
      return Boolean(FS.lookupPath(path).node);
    } catch {
      return false;
    }
  }

  /**
   * Return the absolute `path` with forward slashes, and existing segments in their stored case.
   * @param {string} path
   */
  function matchStoredNames(path) {
    let result = "";
    for (const segment of path.split(/[/\\]/).slice(1)) {
      /** @type {string[]} */
      let names = [];
      if (!isExistingPath(`${result}/${segment}`)) {
        try {
          names = FS.readdir(result || "/");
        } catch {
          // The system call reports that the parent is not a directory.
        }
      }
      result += `/${names.find((name) => name.toLowerCase() === segment.toLowerCase()) ?? segment}`;
    }
    return result;
  }

  /** @param {string} path */
  function resolvePath(path) {
    if (typeof path !== "string" || !path) return path;
    const isAbsolute = path.startsWith("/");
    const absolutePath = isAbsolute ? path : `${FS.cwd()}/${path}`;
    if (!absolutePath.startsWith(root) || isExistingPath(absolutePath)) return path;
    const bases = !isAbsolute && baseDirectories.includes(FS.cwd()) ? baseDirectories : [];
    const paths = [absolutePath, ...bases.map((base) => `${base}/${path}`)].map(matchStoredNames);
    // From another base, `..` could otherwise reach the site's packages.
    const isGameFile = (/** @type {string} */ candidate) =>
      isExistingPath(candidate) && FS.lookupPath(candidate).path.startsWith(root);
    return paths.find(isGameFile) ?? paths[0];
  }

  const { calculateAt } = SYSCALLS;
  /** @param {number} descriptor @param {string} path @param {boolean} allowEmpty */
  SYSCALLS.calculateAt = (descriptor, path, allowEmpty) =>
    calculateAt(descriptor, descriptor === AT_FDCWD ? resolvePath(path) : path, allowEmpty);
  // The system calls that take no directory descriptor.
  for (const name of ["chdir", "chmod", "rmdir", "stat", "truncate"]) {
    const original = FS[name];
    /** @param {string} path @param {unknown[]} options */
    FS[name] = (path, ...options) => original.call(FS, resolvePath(path), ...options);
  }

  const { open } = FS;
  /** @param {string} path @param {unknown[]} options */
  FS.open = (path, ...options) => {
    try {
      return open.call(FS, path, ...options);
    } catch (error) {
      const isMissing = /** @type {{errno?: number}} */ (error).errno === ENOENT;
      // Python itself probes for bytecode, and for pseudo file names such as <unknown>.
      if (isMissing && String(path).startsWith(`${root}/`) && !/__pycache__|>$/.test(path)) {
        const detail = path.slice(root.length + 1);
        dispatchEvent(new CustomEvent("inputframe:missing-file", { detail }));
      }
      throw error;
    }
  };
}
