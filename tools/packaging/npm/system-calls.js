// Runs inside the Node build of the command line, and brings Emscripten 3.1's raw file system up
// to what src/cli expects of POSIX.
/* global ENV, ERRNO_CODES, FS, Module, SYSCALLS */

Module.preRun = () => {
  const fs = require("node:fs");
  const tty = require("node:tty");
  const DESCRIPTOR_PREFIX = "descriptor:";
  const RETRY_MS = 2;

  /**
   * Turns Node's errors into errno values.
   * @template T
   * @param {() => T} call
   */
  function withErrno(call) {
    try {
      return call();
    } catch (error) {
      const code = /** @type {NodeJS.ErrnoException} */ (error).code;
      throw code ? new FS.ErrnoError(ERRNO_CODES[code]) : error;
    }
  }

  /** Standard streams have no path, and are terminals only sometimes. */
  function describeStandardStreams() {
    FS.init();
    for (const stream of FS.streams) {
      stream.tty = tty.isatty(stream.fd);
      stream.path = `${DESCRIPTOR_PREFIX}${stream.fd}`;
    }
  }

  /** An inode number may not fit a double, so each file gets a small one of its own. */
  function numberFiles() {
    /** @type {Map<string, number>} */
    const numbers = new Map();
    FS.stat = (/** @type {string} */ path) => {
      const status = withErrno(() =>
        path.startsWith(DESCRIPTOR_PREFIX)
          ? fs.fstatSync(Number(path.slice(DESCRIPTOR_PREFIX.length)), { bigint: true })
          : fs.statSync(path, { bigint: true }),
      );
      const key = `${status.dev}:${status.ino}`;
      const ino = numbers.get(key) ?? numbers.size + 1;
      numbers.set(key, ino);
      // Emscripten's optimiser drops a destructuring that it takes for unused.
      const times = { atime: status.atime, mtime: status.mtime, ctime: status.ctime };
      return Object.assign(times, { ino, mode: Number(status.mode), size: Number(status.size) });
    };
  }

  /**
   * Reads and writes in order, which pipes allow too, and waits for a pipe that is not ready.
   * @param {"read" | "write"} name
   */
  function transferInOrder(name) {
    const transfer = FS[name];
    FS[name] = (/** @type {any} */ stream, /** @type {unknown[]} */ ...rest) => {
      stream.seekable = false;
      for (;;) {
        try {
          return transfer(stream, ...rest.slice(0, 3), null);
        } catch (error) {
          if (/** @type {any} */ (error).errno !== ERRNO_CODES.EAGAIN) {
            throw error;
          }
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
        }
      }
    };
  }

  /** No handler can run while C does, so from the first change on disk a signal has to wait. */
  function holdSignalsOnceWriting() {
    const O_CREAT = 0o100;
    const open = FS.open;
    const ignore = () => {};
    FS.open = (
      /** @type {string} */ path,
      /** @type {number} */ flags,
      /** @type {number} */ mode,
    ) => {
      if (flags & O_CREAT && process.listenerCount("SIGINT") === 0) {
        process.on("SIGINT", ignore).on("SIGTERM", ignore).on("SIGHUP", ignore);
      }
      return open(path, flags, mode);
    };
  }

  Object.assign(ENV, process.env);
  SYSCALLS.doAccess = (/** @type {string} */ path, /** @type {number} */ mode) =>
    withErrno(() => fs.accessSync(path, mode)) ?? 0;
  describeStandardStreams();
  numberFiles();
  transferInOrder("read");
  transferInOrder("write");
  holdSignalsOnceWriting();
};
