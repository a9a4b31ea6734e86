// Joins the parts, and keeps track of the open cell.
/* global ROWS, buildForm, byId, count, field, findSubtarget, findView, listenToGrid, make, makeButton, markCell,
   readAddress, readFilters, showAnswer, showGrid, showIntrinsics, tickProcessors, writeAddress */

/** @type {View} */
let view;

/** @type {Place | undefined} */
let openPlace;

/** A cell that the reader or a link chose stays open, even if filters hide it. */
let isChosen = false;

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
  const { releases, scope } = view.filters;
  const tried = [...releases.filter((llvm) => llvm === place.llvm), ...[...releases].reverse()]
    .map((llvm) => findSubtarget(place.cpu, place.features, llvm));
  const subtarget = tried.find((each) => typeof each !== "string") || tried[0];
  if (typeof subtarget === "string")
    return { refusal: subtarget };

  const [row] = ROWS.filter((each) => each.scope === scope && isRowOf(each, place));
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

/** @param {View["lines"]} lines */
function describeHarm(lines) {
  const plain = lines.flatMap(({ cells }) => cells.map(({ both }) => both.plain))
    .filter(({ verdict, harm }) => harm || verdict !== "unsupported");
  const [weakened, failing] = ["weakens", "fails"].map((kind) => plain.filter(({ harm }) => harm === kind).length);
  return plain.length
    ? `Of ${count(plain.length, "bare instruction")}, plain LLVM weakens ${weakened} and gives no code for ${failing}.`
    : "IR has no instruction for these cells.";
}

/** @param {number} intrinsics */
function showStatus(intrinsics) {
  const { filters, columns, lines, allLines } = view;
  /** @type {(Node | string)[]} */
  const parts = [];
  if (columns.length && allLines.length) {
    const storages = new Set(allLines.map(({ row }) => row.storage));
    const differing = allLines.filter(({ differs }) => differs).length;
    parts.push(lines.length < allLines.length ? `${lines.length} of ` : "", count(allLines.length, "row"),
      storages.size === 1 ? ` in ${allLines[0].row.storage} storage. ` : ". ",
      view.compares ? `The ${filters.releases.length > 1 ? "releases" : "columns"} differ in ${differing}. ` : "",
      lines.length ? describeHarm(lines) : "");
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

/** @param {string[]} complaints Of the address. */
function showView(complaints) {
  view = findView(readFilters());
  const { columns, lines, filters } = view;
  for (const llvm of filters.releases)
    field(`llvm${llvm}`).checked = true;
  tickProcessors();
  byId("notices").replaceChildren(...[...complaints, ...view.notices].map((text) => make("li", {}, text)));
  byId("differs-legend").hidden = !view.compares;
  showGrid(view);
  showStatus(showIntrinsics(view));

  // What a faulty link would open is not what it asks for.
  if (complaints.length || (!isChosen && !locatePlace(openPlace).position)) {
    const exact = lines.findIndex(({ row }) => row.op === filters.op.trim().toLowerCase());
    const canOpen = lines.length && columns.length && !complaints.length;
    openPlace = canOpen ? getPlace([Math.max(exact, 0), 0]) : undefined;
    isChosen = false;
  }
  return showOpenCell();
}

/**
 * On a narrow screen the answer covers a part of the page, so it is shown only
 * when asked for.
 * @param {boolean} isAsked
 */
const raiseAnswer = (isAsked) => document.documentElement.classList.toggle("answering", isAsked);

function onFilter() {
  showView([]);
  if (!openPlace)
    raiseAnswer(false);
  writeAddress(view.filters, isChosen ? openPlace : undefined);
}

/** @param {Position} position */
function onChoice(position) {
  openPlace = getPlace(position);
  isChosen = true;
  raiseAnswer(true);
  const cell = showOpenCell();
  if (cell) {
    cell.focus({ preventScroll: true });
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

function onAddress() {
  const { place, complaints } = readAddress();
  openPlace = place;
  isChosen = Boolean(place);
  showView(complaints);
  const isAsked = Boolean(openPlace) && (isChosen || (view.lines.length === 1 && Boolean(view.filters.cpu)));
  raiseAnswer(isAsked);
  // The grid may have shrunk to make room for the answer.
  const cell = isAsked && showOpenCell(true);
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
listenToGrid(onChoice, () => writeAddress(view.filters, openPlace));
byId("close").addEventListener("click", onClose);
for (const part of document.querySelectorAll("#grid, aside"))
  part.addEventListener("keydown", (event) => /** @type {KeyboardEvent} */ (event).key === "Escape" && onClose());
addEventListener("hashchange", onAddress);
// The browser would otherwise scroll back to where the reader last was.
history.scrollRestoration = "manual";
onAddress();
