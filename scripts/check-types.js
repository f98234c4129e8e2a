// `tsc --checkJs` for each project named, less the older files that biome.json leaves out.
// The command itself cannot do that: it checks an excluded file as soon as another imports it.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import ts from "typescript";

/** @type {string[]} */
const patterns = JSON.parse(readFileSync("biome.json", "utf8")).files.includes;
const older = new Set(
  patterns.filter((pattern) => pattern.startsWith("!")).map((pattern) => resolve(pattern.slice(1))),
);

/** @param {string} file */
function isNew(file) {
  return !older.has(resolve(file));
}

/** @param {string} project */
function findErrors(project) {
  const { config, error } = ts.readConfigFile(project, ts.sys.readFile);
  if (error) return [error];
  const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, resolve());
  const program = ts.createProgram(fileNames.filter(isNew), options);
  const found = ts.getPreEmitDiagnostics(program);
  return [...errors, ...found.filter(({ file }) => !file || isNew(file.fileName))];
}

const errors = process.argv.slice(2).flatMap(findErrors);
const report = ts.formatDiagnostics(errors, {
  getCanonicalFileName: (name) => name,
  getCurrentDirectory: ts.sys.getCurrentDirectory,
  getNewLine: () => "\n",
});
console.log(`${report}Found ${errors.length} type errors in the JavaScript.`);
process.exitCode = errors.length ? 1 : 0;
