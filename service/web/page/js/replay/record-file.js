// Opening a file that holds one record, or a record on each line as `skipbo export` writes them.

import { Objection, Refusal } from "../api/refusals.js";
import { count } from "../game/words.js";
import { go } from "../lib/address.js";
import { el } from "../lib/dom.js";
import { openDialog } from "../ui/dialog.js";
import { field, form, select } from "../ui/forms.js";
import { dismissWarning } from "../ui/notices.js";

/** @import { Api } from "../api/types.js" */
/** @typedef {{ seats?: { name?: string }[], moves?: string[], played_at?: string }} Outline */
/** @typedef {{ number: number, text: string, record: Outline | null }} Line */

const MOST_MEGABYTES = 100;
// What a decoder puts in place of a byte that it cannot read.
const UNREADABLE = "\ufffd";
const NOT_A_RECORD =
  "This file is not a game’s record. Choose one that was saved from a replay, or by skipbo export.";
const OLD_ENCODING =
  "Some letters in this file cannot be read. Open it in an editor, and save it as UTF-8.";
/** @type {Record<string, string>} */
const FAULTY_PARTS = {
  format_version: "its format is unknown",
  played_at: "its date cannot be read",
  rules: "its rules cannot be played",
  seats: "its list of players is not right",
  deck: "its deck does not have the right cards",
  shuffles: "its shuffles do not fit its moves",
  moves: "its moves do not make a whole game",
  resignations: "its resignations do not fit its moves",
  stand_ins: "its stand-ins do not fit its moves",
  result: "its result does not fit its moves",
};

/**
 * @param {Api} api
 * @param {File} file
 */
export async function openRecordFile(api, file) {
  dismissWarning();
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Objection(`This file is too large to open here: the most is ${MOST_MEGABYTES} MB.`);
  const text = await textOf(file);
  const lines = text.split(/\r\n?|\n/).flatMap(readLine);
  if (lines.length > 1 && lines.some(({ record }) => record)) return offerGames(api, lines);
  await importRecord(api, await file.arrayBuffer(), text);
}

/**
 * Unlike `file.text()`, this heeds the byte order mark of UTF-16, which PowerShell writes.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Objection("This file cannot be read. Choose it again."));
    reader.readAsText(file);
  });
}

/**
 * @param {string} line
 * @param {number} index
 * @returns {Line[]}
 */
function readLine(line, index) {
  const text = line.trim();
  return text ? [{ number: index + 1, text, record: recordIn(text) }] : [];
}

/**
 * Null unless it looks like a record. The server judges whether it is a good one.
 * @param {string} text
 * @returns {Outline | null}
 */
function recordIn(text) {
  if (!text.includes('"moves"')) return null;
  try {
    const found = JSON.parse(text);
    return Array.isArray(found.seats) && Array.isArray(found.moves) ? found : null;
  } catch {
    return null;
  }
}

/**
 * @param {Api} api
 * @param {Line[]} lines
 */
function offerGames(api, lines) {
  /** @param {{ game: string }} choices */
  async function open({ game }) {
    const { text, record } = lines[Number(game)];
    if (!record) throw new Objection("That line is damaged or cut short. Choose another game.");
    if (text.includes(UNREADABLE)) throw new Objection(OLD_ENCODING);
    await importRecord(api, await new Blob([text]).arrayBuffer(), text);
  }
  const options = lines.map((line, index) => [index, `${line.number}. ${describe(line.record)}`]);
  openDialog(
    "Open a game",
    el("p", {}, `This file holds ${count(lines.filter(({ record }) => record).length, "game")}.`),
    form("Open", open, field("Game", select("game", options, 0))),
  );
}

/** @param {Outline | null} record */
function describe(record) {
  if (!record) return "Cannot be read";
  const date = new Date(record.played_at ?? Number.NaN);
  const facts = [
    record.seats?.map((seat) => seat?.name).join(" v "),
    date.getTime() && date.toLocaleDateString(),
    count(record.moves?.length ?? 0, "move"),
  ];
  return facts.filter(Boolean).join(" · ");
}

/**
 * @param {Api} api
 * @param {ArrayBuffer} bytes
 * @param {string} text
 */
async function importRecord(api, bytes, text) {
  try {
    go(`/replay/${(await api.importRecord(bytes)).id}`);
  } catch (error) {
    const isTheFiles = error instanceof Refusal && [400, 413, 422].includes(error.status);
    throw isTheFiles ? new Objection(whatIsWrong(error, text)) : error;
  }
}

/**
 * @param {Refusal} refusal
 * @param {string} text
 */
function whatIsWrong({ status, detail, fields }, text) {
  if (detail.includes("newer release"))
    return "This record is from a newer release of skipbo, which this server cannot read yet.";
  // UTF-32, or UTF-16 with no mark, has zeros between its letters.
  if (text.includes("\0") && hasRecordsFields(text.replaceAll("\0", ""))) return OLD_ENCODING;
  if (!hasRecordsFields(text)) return NOT_A_RECORD;
  if (status === 413) return "This file is too large to be one game’s record.";
  if (status === 400) {
    if (text.includes(UNREADABLE)) return OLD_ENCODING;
    const line = detail.match(/line \d+/);
    return `This record is damaged or cut short${line ? `, at ${line}` : ""}.`;
  }
  const [part, index] = (Object.keys(fields)[0] ?? "body").split(".");
  if (part === "body") return "This file holds a list of records. Put one on each line instead.";
  return `This record cannot be opened: ${faultIn(part, index)}.`;
}

/** @param {string} text */
function hasRecordsFields(text) {
  return /"(format_version|deck)"/.test(text);
}

/**
 * @param {string} part
 * @param {string} [index]
 */
function faultIn(part, index) {
  if (part === "moves" && index) return `move ${Number(index) + 1} is against the rules`;
  return Object.hasOwn(FAULTY_PARTS, part)
    ? FAULTY_PARTS[part]
    : `“${part}” is no part of a record`;
}
