// The release archives, made if they are not up to date.
import { built, readText } from "./files.mjs";
import { make } from "./make.mjs";

make(["dist"]);

const names = readText(built("dist", "SHA256SUMS")).match(/\S+$/gm);

/** The path of the one whose name ends so. */
export const archive = (ending) =>
  built(
    "dist",
    names.find((name) => name.endsWith(ending)),
  );
