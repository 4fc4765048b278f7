// The parts of Emscripten's run-time that system-calls.js reaches into. They have no published types.
declare const ENV: Record<string, string>;
declare const ERRNO_CODES: Record<string, number>;
declare const FS: any;
declare const Module: { preRun?: () => void };
declare const SYSCALLS: any;
