// From the filters to what is shown: the columns, the rows and their differences.
/* global ROWS, listColumns, listRelatives, readCell, readPicks, readSearch, unique */
/* exported USUAL_STORAGE, findView, isAsked, listDifferences, readBoth */

/**
 * `storage` is "auto" until the reader chooses one, or "" for any.
 * @typedef {{cpu: string, features: string, op: string, type: string, storage: string, scope: string,
 *   ordering: string, releases: number[], given: number, plain: boolean, harmed: boolean, differ: boolean}} Filters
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

/**
 * Not the wording of a reason or a warning, which may differ for the same code.
 * @type {[name: string, read: (both: Both) => string][]}
 */
const ASPECTS = [
  ["verdict", ({ shown }) => shown.verdict],
  ["instruction", ({ shown }) => shown.instruction],
  ["promises", ({ shown }) => [shown.needs, ...shown.fixes].join()],
  ["warnings", ({ shown }) => shown.kinds],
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
 * @param {Row} row
 * @param {Filters} filters
 */
const isAsked = (row, { scope, ordering }) => row.scope === scope && row.ordering === ordering;

/**
 * @param {Filters} filters
 * @param {{type: string, storage: string}} subject
 */
const passesMenus = (filters, { type, storage }) =>
  [type, ""].includes(filters.type) && [storage, "", "auto"].includes(filters.storage);

/** @param {Filters} filters */
function findView(filters) {
  /** @type {string[]} */
  const notices = [];
  const columns = listColumns(filters.cpu, filters.features, filters.releases, notices);
  const relatives = listRelatives(filters, columns);
  const search = readSearch(filters.op);
  const found = ROWS.filter((row) => isAsked(row, filters) && search.fitsRow(row));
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
      // Each changes something that the one before it did not.
      changedBy: relatives.filter((each, index) => listDifferences(index ? readBoth(row, relatives[index - 1], filters)
        : cells[0].both, readBoth(row, each, filters), filters.plain).length),
    };
  });
  const overloads = search.overloads.filter((each) => passesMenus(filters, each));
  return {
    filters, columns, relatives, overloads,
    meanings: search.meanings,
    notices: unique(notices),
    compares: filters.differ || filters.releases.length > 1 || readPicks(filters.cpu).length > 1,
    allLines: lines,
    autoHidesSome: lines.length < passing.length,
    lines: lines.filter(({ differs, isHarmed }) => (differs || !filters.differ) && (isHarmed || !filters.harmed)),
    isKnown: found.length + search.overloads.length > 0,
    menusHideSome: found.length > passing.length || search.overloads.length > overloads.length,
  };
}
