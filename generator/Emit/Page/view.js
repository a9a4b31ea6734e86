// From the filters to what is shown: the columns, the rows and their differences.
/* global DATA, ROWS, listColumns, readCell, readPicks, splitWords, unique */
/* exported USUAL_STORAGE, findView, listDifferences, readBoth */

/**
 * `storage` is "auto" until the reader chooses one, or "" for any.
 * @typedef {{cpu: string, features: string, op: string, type: string, storage: string, scope: string,
 *   releases: number[], given: number, plain: boolean, harmed: boolean, differ: boolean}} Filters
 * @typedef {ReturnType<typeof readBoth>} Both
 * @typedef {ReturnType<typeof findView>} View
 */

const USUAL_STORAGE = "global";

/**
 * @param {Row} row
 * @param {Subtarget} subtarget
 * @param {Filters} filters
 */
function readBoth(row, { setting }, filters) {
  const [ours, plain] = [false, true].map((isPlain) => readCell(row, setting, filters.given, isPlain));
  return { ours, plain, shown: filters.plain ? plain : ours };
}

/** @type {[name: string, read: (both: Both) => string][]} */
const ASPECTS = [
  ["verdict", ({ shown }) => shown.verdict],
  ["instruction", ({ shown }) => shown.instruction],
  ["promises", ({ shown }) => [shown.needs, ...shown.fixes].join()],
  ["reason", ({ shown }) => shown.reason],
  ["warnings", ({ shown }) => shown.warnings],
  ["plain LLVM", ({ plain }) => [plain.verdict, plain.harm, plain.losses].join()],
];

/**
 * @param {Both} left
 * @param {Both} right
 * @param {boolean} isPlain Whether plain LLVM's is the answer shown.
 */
const listDifferences = (left, right, isPlain) =>
  ASPECTS.slice(0, isPlain ? -1 : undefined).filter(([, read]) => read(left) !== read(right)).map(([name]) => name);

/**
 * @param {string} word
 * @param {Intrinsic} intrinsic
 * @param {Overload} overload
 */
const isAbout = (word, { title, op }, { name, storage, support }) =>
  [name, title, op, storage, ...support.map(([, instruction]) => instruction)]
    .some((text) => text.toLowerCase().includes(word));

/**
 * A part of an operation's name means that operation. Any other word may mean a
 * type, a storage, or what an intrinsic does.
 * @param {string} word
 * @returns {(row: Row) => boolean}
 */
function makeRowTest(word) {
  if (ROWS.some(({ op }) => op.includes(word)))
    return ({ op }) => op.includes(word);
  if (ROWS.some(({ storage, type }) => storage.startsWith(word) || type === word))
    return ({ storage, type }) => storage.startsWith(word) || type === word;
  const done = new Set(DATA.intrinsics.flatMap((intrinsic) => intrinsic.overloads
    .filter((overload) => isAbout(word, intrinsic, overload))
    .map(({ type, storage }) => [intrinsic.op, type, storage].join())));
  return ({ op, type, storage }) => done.has([op, type, storage].join());
}

/**
 * @param {Filters} filters
 * @param {{type: string, storage: string}} subject
 */
const passesMenus = (filters, { type, storage }) =>
  [type, ""].includes(filters.type) && [storage, "", "auto"].includes(filters.storage);

/**
 * Whether each overload of each intrinsic fits the search.
 * @param {Filters} filters
 */
function findOverloads(filters) {
  const words = splitWords(filters.op);
  const found = DATA.intrinsics.flatMap((intrinsic) => intrinsic.overloads
    .filter((overload) => words.every((word) => isAbout(word, intrinsic, overload)))
    .map((overload) => ({ intrinsic, overload })));
  const passing = found.filter(({ overload }) => passesMenus(filters, overload));
  return { passing, hidden: found.length - passing.length };
}

/** @param {Filters} filters */
function findView(filters) {
  /** @type {string[]} */
  const notices = [];
  const columns = listColumns(filters.cpu, filters.features, filters.releases, notices);
  const tests = splitWords(filters.op).map(makeRowTest);
  const found = ROWS.filter((row) => row.scope === filters.scope && tests.every((test) => test(row)));
  const passing = found.filter((row) => passesMenus(filters, row));
  const usual = passing.filter(({ storage }) => storage === USUAL_STORAGE);

  const lines = (filters.storage === "auto" && usual.length ? usual : passing).map((row) => {
    const read = new Map(columns.map((column) => [column, readBoth(row, column, filters)]));
    const cells = [...read].map(([{ base }, both]) => {
      const other = base && read.get(base);
      return { both, differences: other ? listDifferences(other, both, filters.plain) : [] };
    });
    return {
      row, cells,
      differs: cells.some(({ differences }) => differences.length),
      isHarmed: cells.some(({ both }) => both.plain.harm),
    };
  });
  const overloads = findOverloads(filters);
  return {
    filters, columns,
    notices: unique(notices),
    compares: filters.differ || filters.releases.length > 1 || readPicks(filters.cpu).length > 1,
    allLines: lines,
    autoHidesSome: lines.length < passing.length,
    lines: lines.filter(({ differs, isHarmed }) => (differs || !filters.differ) && (isHarmed || !filters.harmed)),
    overloads: overloads.passing,
    isKnown: found.length + overloads.passing.length + overloads.hidden > 0,
    menusHideSome: found.length > passing.length || overloads.hidden > 0,
  };
}
