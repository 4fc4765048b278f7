// The functions of host.h that JavaScript defines, as an Emscripten library.
/* global mergeInto, LibraryManager, Module, HEAPU8, UTF8ToString */
mergeInto(LibraryManager.library, {
  host_emit: function (user, name, bytes, size) {
    return Module["onEmit"](UTF8ToString(name), HEAPU8.subarray(bytes, bytes + size));
  },
  host_copy_sha256: function (bytes, size, hex) {
    const digits = Module["sha256At"](bytes, size);
    if (digits) {
      HEAPU8.set(digits, hex);
    }
    return Boolean(digits);
  },
  host_progress: function (user, stage, done, total) {
    return Module["onProgress"](UTF8ToString(stage), done, total);
  },
});
