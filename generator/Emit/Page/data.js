// Reads what the generator has planned. No script works out a verdict.
/* global byId, unique */
/* exported DATA, ROWS, findMeaning, listConcessions, listNativeInstructions, nameConcessions, readCell, unpack */

/**
 * DocsPageData.cpp writes these, and Matrix.h explains the matrix.
 * @typedef {{name: string, triple: string, versionPrefix: string, modes: string[],
 *   versions: Record<string, number[]>}} Target
 * @typedef {{llvm: number, version: number, modes: string[], variant: number, column: number}} Setting
 * @typedef {{name: string, target: number, aliases: string[], lastVersion: number, settings: Setting[]}} Processor
 * @typedef {[nameLength: number, instruction: string, onlyIf: string, variantList: number]} Support
 * @typedef {{name: string, type: string, storage: string, support: Support[]}} Overload
 * @typedef {{name: string, title: string, op: string, overloads: Overload[]}} Intrinsic
 * @typedef {number[]} Tier Its needs, its answer and its listing.
 * @typedef {string} Packed Lists of numbers, as Packing.h describes.
 * @typedef {object} Data
 * @property {number[]} releases
 * @property {number} defaultRelease
 * @property {string[]} requestKeys
 * @property {{name: string, key: string, value: string, meaning: string}[]} concessions
 * @property {Record<Menu, Record<string, string>>} spellings
 * @property {Target[]} targets
 * @property {Processor[]} processors
 * @property {Intrinsic[]} intrinsics
 * @property {Packed} variantLists
 * @property {string} dim
 * @property {string[]} phrases
 * @property {Packed} texts
 * @property {Packed} listings
 * @property {string[]} verdicts
 * @property {Packed} answers
 * @property {Packed} cells
 * @property {[op: string, type: string, storage: string, scope: string, ordering: string][]} rows
 * @property {Packed} ours By row, its pattern and then its cells.
 * @property {Packed} plain
 * @property {Packed} patterns
 *
 * @typedef {"type" | "storage" | "scope" | "ordering"} Menu
 * @typedef {typeof ROWS[0]} Row
 * @typedef {ReturnType<typeof readCell>} Reading
 */

/** @type {Data} */
const DATA = JSON.parse(byId("data").textContent || "");

/** @param {Packed} text */
function unpack(text) {
  const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const BASE = 32;
  /** @type {number[]} */
  const last = [];
  return text.split(";").slice(0, -1).map((digits) => {
    let [count, value, weight] = [0, 0, 1];
    for (const char of digits) {
      const digit = DIGITS.indexOf(char);
      value += digit % BASE * weight;
      weight *= BASE;
      if (digit < BASE) {
        last[count] = (last[count] || 0) + (value % 2 ? (1 - value) / 2 : value / 2);
        [count, value, weight] = [count + 1, 0, 1];
      }
    }
    return last.slice(0, count);
  });
}

const TEXTS = unpack(DATA.texts).map((parts) => parts.map((part) => DATA.phrases[part]).join(""));

const ANSWERS = unpack(DATA.answers).map(([verdict, harm, ...texts]) => {
  const [instruction, reason, warnings, kinds, losses] = texts.map((index) => TEXTS[index]);
  return {
    verdict: DATA.verdicts[verdict], harm: ["", "weakens", "fails"][harm], instruction, reason, warnings, kinds, losses,
  };
});

const [LISTINGS, CELLS, PATTERNS, OURS, PLAIN] =
  [DATA.listings, DATA.cells, DATA.patterns, DATA.ours, DATA.plain].map(unpack);

const ROWS = DATA.rows.map(([op, type, storage, scope, ordering], index) => {
  const [ours, plain] = [OURS[index], PLAIN[index]]
    .map(([pattern, ...cells]) => ({ pattern: PATTERNS[pattern], cells }));
  return { op, type, storage, scope, ordering, ours, plain };
});

/**
 * @param {number} cell
 * @returns {Tier[]}
 */
const getTiers = (cell) => CELLS[cell].flatMap((_, index, all) => index % 3 ? [] : [all.slice(index, index + 3)]);

/**
 * Those that do the row's work alone, on some processor and with some promises.
 * @param {Row} row
 */
const listNativeInstructions = ({ ours, plain }) => unique([...ours.cells, ...plain.cells].flatMap(getTiers)
  .map(([, answer]) => ANSWERS[answer]).filter(({ verdict }) => verdict === "native")
  .map(({ instruction }) => instruction));

/**
 * What a request makes of a word. It is empty if no row could have that.
 * @param {Menu} key
 * @param {string} text
 */
function findMeaning(key, text) {
  const word = text.toLowerCase().replace(/\s/g, "");
  const [meaning] = Object.entries(DATA.spellings[key]).flatMap(([known, means]) => known === word ? [means] : []);
  return /** @type {string | undefined} */ (meaning);
}

/** @param {number} bits */
const listConcessions = (bits) => DATA.concessions.filter((_, bit) => (bits >> bit) & 1);

/** @param {number} bits */
const nameConcessions = (bits) => listConcessions(bits).map(({ name }) => name).join(" and ");

/**
 * @param {Tier[]} cell
 * @param {number} given
 */
const findAnswer = (cell, given) => cell.reduce((last, outcome) => outcome[0] & ~given ? last : outcome)[1];

/**
 * The smallest sets of further concessions that make a cell native.
 * @param {Tier[]} cell
 * @param {number} given
 */
function listFixes(cell, given) {
  const enough = cell.map(([needs]) => needs & ~given)
    .filter((more) => ANSWERS[findAnswer(cell, given | more)].verdict === "native");
  return enough.filter((more, index) =>
    more && enough.indexOf(more) === index && !enough.some((less) => less !== more && !(less & ~more)));
}

/**
 * The answer with all of the `given` concessions. Those in `needs` would do for
 * it, and the IR has only them. The reason and warnings still hold their marks.
 * @param {Row} row
 * @param {Setting} setting
 * @param {number} given
 * @param {boolean} plain
 */
function readCell(row, setting, given, plain) {
  const { pattern, cells } = plain ? row.plain : row.ours;
  const cell = getTiers(cells[pattern[setting.column]]);
  const answer = findAnswer(cell, given);
  const [[needs, , listing]] = cell.filter(([bits, other]) => other === answer && !(bits & ~given));
  return {
    ...ANSWERS[answer], needs,
    listing: LISTINGS[listing].map((line) => TEXTS[line]),
    fixes: listFixes(cell, given),
  };
}
