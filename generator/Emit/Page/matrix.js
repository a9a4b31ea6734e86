// Joins the parts, and keeps track of the open cell.
/* global ROWS, buildForm, byId, count, field, findSubtarget, findView, isAsked, listenToGrid, make, makeButton,
   markCell, readAddress, readFilters, showAnswer, showGrid, showIntrinsics, tickProcessors, writeAddress */

/** @type {View} */
let view;

/** @type {Place | undefined} */
let openPlace;

/**
 * The cell that the reader or a link chose. The open one is the nearest to it.
 * @type {Place | undefined}
 */
let chosenPlace;

/**
 * @param {Row} row
 * @param {Place} place
 */
const isRowOf = (row, { op, type, storage }) => row.op === op && row.type === type && row.storage === storage;

/**
 * The open cell under today's filters, and where the grid has it, if anywhere.
 * @param {Place | undefined} place
 * @returns {{row?: Row, subtarget?: Subtarget, position?: Position, refusal?: string}}
 */
function locatePlace(place) {
  if (!place)
    return {};
  const { releases } = view.filters;
  const tried = [...releases.filter((llvm) => llvm === place.llvm), ...[...releases].reverse()]
    .map((llvm) => findSubtarget(place.cpu, place.features, llvm));
  const subtarget = tried.find((each) => typeof each !== "string") || tried[0];
  if (typeof subtarget === "string")
    return { refusal: subtarget };

  const [row] = ROWS.filter((each) => isAsked(each, view.filters) && isRowOf(each, place));
  const line = view.lines.findIndex((each) => each.row === row);
  const [column = -1] = [
    view.columns.findIndex(({ label, llvm }) => label === subtarget.label && llvm === subtarget.llvm),
    view.columns.findIndex(({ members }) => members.some(({ setting }) => setting === subtarget.setting)),
  ].filter((index) => index >= 0);
  return { row, subtarget, position: line < 0 || column < 0 ? undefined : [line, column] };
}

/**
 * @param {Position} position
 * @returns {Place}
 */
function getPlace([line, column]) {
  const { op, type, storage } = view.lines[line].row;
  const { cpu, features, llvm } = view.columns[column];
  return { op, type, storage, cpu, features, llvm };
}

/**
 * The index of the first item that passes the earliest test, or 0.
 * @template Item
 * @param {Item[]} items
 * @param {((item: Item) => unknown)[]} tests
 */
const findBest = (items, tests) => tests.map((test) => items.findIndex(test)).find((index) => index >= 0) || 0;

/**
 * The cell of the grid that is most like one that it may not have.
 * @param {Place | undefined} place
 */
function findNearest(place) {
  const { lines, columns, filters } = view;
  if (!lines.length || !columns.length)
    return undefined;
  const { position } = locatePlace(place);
  // A column stands for its other processors too.
  if (place && position)
    return columns[position[1]].cpu === place.cpu ? getPlace(position) : { ...place, llvm: columns[position[1]].llvm };
  const { op, type, cpu, llvm } = place || {};
  return getPlace([
    findBest(lines, [
      ({ row }) => place && isRowOf(row, place),
      ({ row }) => row.op === filters.op.trim().toLowerCase(),
      ({ row }) => row.op === op && row.type === type,
      ({ row }) => row.op === op,
    ]),
    findBest(columns, [
      (column) => column.cpu === cpu && column.llvm === llvm,
      ({ members }) => members.some((each) => each.cpu === cpu),
    ]),
  ]);
}

/** Returns the cell, if the grid has it. */
function showOpenCell(centres = false) {
  const { row, subtarget, position, refusal } = locatePlace(openPlace);
  if (row && subtarget) {
    const base = position && view.compares ? view.columns[position[1]].base : undefined;
    showAnswer(row, subtarget, view.filters, { base, isHidden: !position });
  } else {
    byId("answer").replaceChildren(refusal || "");
  }
  return markCell(position, centres);
}

function describeHarm() {
  const { lines, columns, filters } = view;
  const rows = lines.map(({ cells }) => cells.map(({ both }) => both.plain))
    .filter((cells) => cells.some(({ verdict, harm }) => harm || verdict !== "unsupported"));
  const [weakened, failing] = ["weakens", "fails"].map((kind) =>
    rows.filter((cells) => cells.some(({ harm }) => harm === kind)).length);
  const all = count(rows.length, `bare ${filters.ordering} instruction`);
  const where = columns.length > 1 ? ", in one column or more" : "";
  return rows.length ? `Of ${all}, plain LLVM weakens ${weakened} and gives no code for ${failing}${where}.`
    : "IR has no instruction for these cells.";
}

/** Offers a column for each version or mode of the one processor that changes a row. */
function describeRelatives() {
  const { lines, columns, relatives } = view;
  const changing = relatives.filter((each) => lines.some(({ changedBy }) => changedBy.includes(each)));
  const changed = lines.filter(({ changedBy }) => changedBy.length).length;
  return changed ? [
    ` ${count(changed, "row")} would change with ${changing.map(({ features }) => features.join()).join(" or ")}. `,
    makeButton("Compare them", () => {
      field("cpu").value = [columns[0], ...changing].map(({ label }) => label).join(", ");
      field("cpu").focus();
      onFilter();
    }),
  ] : [];
}

/** @param {number} intrinsics */
function showStatus(intrinsics) {
  const { filters, columns, lines, allLines } = view;
  /** @type {(Node | string)[]} */
  const parts = view.meanings.map((text) => `${text} `);
  if (columns.length && allLines.length) {
    const storages = new Set(allLines.map(({ row }) => row.storage));
    const differing = allLines.filter(({ differs }) => differs).length;
    parts.push(lines.length < allLines.length ? `${lines.length} of ` : "", count(allLines.length, "row"),
      storages.size === 1 ? ` in ${allLines[0].row.storage} storage. ` : ". ",
      view.compares ? `The ${filters.releases.length > 1 ? "releases" : "columns"} differ in ${differing}. ` : "",
      lines.length ? describeHarm() : "", ...describeRelatives());
    if (view.autoHidesSome)
      parts.push(" ", makeButton("Show every storage", () => {
        field("storage").value = "";
        field("storage").focus();
        onFilter();
      }));
  } else if (columns.length) {
    parts.push(view.isKnown ? "No row of the grid passes the filters."
      : `No operation or intrinsic on the page matches "${filters.op.trim()}".`);
  }
  if (intrinsics)
    parts.push(" ", makeButton(`Go to ${count(intrinsics, "intrinsic")}`, () => {
      byId("intrinsics-heading").scrollIntoView();
      byId("intrinsics-heading").focus();
    }));
  if (filters.op && view.menusHideSome && !(allLines.length && intrinsics))
    parts.push(" ", makeButton("Search every type and storage", () => {
      field("type").value = field("storage").value = "";
      field("op").focus();
      onFilter();
    }));
  byId("status").replaceChildren(...parts);
}

const saveAddress = () => writeAddress(view.filters, openPlace);

/** @param {string[]} complaints Of the address. */
function showView(complaints) {
  view = findView(readFilters());
  for (const llvm of view.filters.releases)
    field(`llvm${llvm}`).checked = true;
  tickProcessors();
  byId("notices").replaceChildren(...[...complaints, ...view.notices].map((text) => make("li", {}, text)));
  byId("differs-legend").hidden = !view.compares;
  showGrid(view);
  showStatus(showIntrinsics(view, saveAddress));
}

/**
 * On a narrow screen the answer covers a part of the page, so it is shown only
 * when asked for.
 * @param {boolean} isAsked
 */
const raiseAnswer = (isAsked) => document.documentElement.classList.toggle("answering", isAsked);

function onFilter() {
  showView([]);
  openPlace = findNearest(chosenPlace || (locatePlace(openPlace).position && openPlace));
  showOpenCell();
  if (!openPlace)
    raiseAnswer(false);
  saveAddress();
}

/** @param {Position} position */
function onChoice(position) {
  openPlace = chosenPlace = getPlace(position);
  raiseAnswer(true);
  const cell = showOpenCell();
  if (cell) {
    cell.focus({ preventScroll: true });
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

function onAddress() {
  const { place, complaints } = readAddress();
  showView(complaints);
  // What a faulty link would open is not what it asks for.
  chosenPlace = complaints.length ? undefined : place;
  openPlace = complaints.length ? undefined : place || findNearest(undefined);
  showOpenCell();
  const isWanted = Boolean(chosenPlace || (openPlace && view.lines.length === 1 && view.filters.cpu));
  raiseAnswer(isWanted);
  // The grid may have shrunk to make room for the answer.
  const cell = isWanted && showOpenCell(true);
  if (cell) {
    cell.focus({ preventScroll: true });
    byId("grid").scrollIntoView({ block: "nearest" });
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

function onClose() {
  raiseAnswer(false);
  const cell = showOpenCell();
  if (cell)
    cell.focus({ preventScroll: true });
}

buildForm(onFilter);
// A browser refuses to change the address as often as a held key repeats.
listenToGrid(onChoice, saveAddress);
byId("close").addEventListener("click", onClose);
for (const part of document.querySelectorAll("#grid, aside"))
  part.addEventListener("keydown", (event) => /** @type {KeyboardEvent} */ (event).key === "Escape" && onClose());
addEventListener("hashchange", onAddress);
// The browser would otherwise scroll back to where the reader last was.
history.scrollRestoration = "manual";
onAddress();
