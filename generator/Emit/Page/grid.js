// The table of cells, which is one tab stop and takes the arrow keys.
/* global byId, make, nameConcessions, spellVersion, unique */
/* exported showGrid, markCell, listenToGrid, HARMS */

/** @typedef {[line: number, column: number]} Position */

/** @type {Record<string, {sign: string, words: string}>} */
const HARMS = { weakens: { sign: "!", words: "weakens it" }, fails: { sign: "×", words: "gives no code" } };

/** Up to this many columns, a cell has room for its instruction and promises. */
const ROOMY_COLUMNS = 4;

const gridBox = byId("grid");

/** @param {string} text */
const makeBreakable = (text) => (text.match(/[^_.]+[_.]*/g) || []).flatMap((part) => [part, make("wbr", {})]);

/**
 * Nothing, if plain LLVM does no harm and has the verdict that is shown.
 * @param {Reading} plain
 * @param {string} shown
 */
function describePlain({ verdict, harm, losses }, shown) {
  if (harm)
    return `plain LLVM ${HARMS[harm].words}${losses && ` (${losses})`}`;
  if (verdict === shown)
    return "";
  return verdict === "unsupported" ? "IR has no instruction for it" : `${verdict} in plain LLVM`;
}

/**
 * @param {View} view
 * @param {View["lines"][0]["cells"][0]} cell
 */
function makeCell(view, { both: { shown, plain }, differences }) {
  const { verdict, instruction, needs, fixes } = shown;
  const harm = HARMS[plain.harm];
  const differs = view.compares && differences.length ? `differs in ${differences.join(", ")}` : "";
  const more = [
    needs ? `depends on ${nameConcessions(needs)}` : "",
    fixes.length ? `native with ${fixes.map(nameConcessions).join(", or ")}` : "",
    describePlain(plain, verdict),
  ].filter(Boolean);

  const title = [verdict, instruction, ...more, differs].filter(Boolean).join("; ");
  const cell = make("td", { title, className: shown.harm || (fixes.length ? `${verdict} fixable` : verdict) });
  cell.setAttribute("aria-label", title);
  cell.classList.toggle("differs", Boolean(differs));
  if (shown.harm !== "fails")
    cell.append(verdict[0].toUpperCase() + (fixes.length ? "+" : ""));
  if (harm)
    cell.append(make("b", { className: plain.harm }, harm.sign));
  if (view.columns.length <= ROOMY_COLUMNS)
    cell.append(...makeBreakable(` ${instruction}`), ...more.map((text) => make("div", {}, ...makeBreakable(text))),
      differs && make("div", {}, make("strong", {}, `≠ ${differs}`)));
  else if (differs)
    cell.append("≠");
  return cell;
}

/**
 * The other processors that a column stands for, if they need no more features.
 * @param {Column} column
 */
const listNamesakes = ({ cpu, features, members }) => unique(members
  .filter((other) => other.cpu !== cpu && other.features.join() === features.join()).map((other) => other.cpu.name));

/** @param {View} view */
function makeHead({ columns, filters }) {
  /** @param {Column} column */
  const listMembers = ({ members }) => members.map(({ label }) => label).join(", ");
  /**
   * @param {string} name
   * @param {(column: Column) => string} read
   */
  const makeLine = (name, read) => make("tr", {}, make("th", { scope: "row" }, name),
    ...columns.map((column) => make("td", { title: listMembers(column) }, read(column))));

  const hasReleases = filters.releases.length > 1;
  const head = make("thead", {}, make("tr", {}, make("td", {}), ...columns.map((column) =>
    make("th", { scope: "col", title: listMembers(column) },
      make("span", {}, column.label, hasReleases ? make("small", {}, ` LLVM ${column.llvm}`) : ""),
      make("span", { className: "others" }, listNamesakes(column).join(" "))))));
  if (columns.some(({ members }) => members.length > 1))
    head.append(makeLine("processors", ({ members }) => String(unique(members.map(({ cpu }) => cpu)).length)));
  else if (columns.length <= ROOMY_COLUMNS && columns.some(({ setting }) => setting.version))
    head.append(makeLine("from", ({ cpu, setting }) => setting.version ? spellVersion(cpu, setting.version) : ""));
  return head;
}

/** @param {View} view */
function showGrid(view) {
  const { columns, lines } = view;
  if (!columns.length || !lines.length) {
    gridBox.replaceChildren();
    return;
  }
  /** @type {("op" | "type" | "storage")[]} */
  const parts = lines.some(({ row }) => row.storage !== lines[0].row.storage) ? ["op", "type", "storage"]
    : ["op", "type"];
  const widths = parts.map((part) => Math.max(...lines.map(({ row }) => row[part].length)));
  /** @param {Row} row */
  const makeLabel = (row) => make("th", { scope: "row" }, ...parts.map((part, index) => {
    const span = make("span", {}, `${row[part]} `);
    span.style.width = `${widths[index]}ch`;
    return span;
  }));

  const table = make("table", { className: columns.length <= ROOMY_COLUMNS ? "roomy" : "dense" }, makeHead(view),
    make("tbody", {}, ...lines.map(({ row, cells }) =>
      make("tr", {}, makeLabel(row), ...cells.map((cell) => makeCell(view, cell))))));
  table.setAttribute("role", "grid");
  table.setAttribute("aria-readonly", "true");
  table.setAttribute("aria-label", "Operations by processor");
  // Emptying the box would scroll it back to its start.
  const { scrollLeft, scrollTop } = gridBox;
  gridBox.replaceChildren(table);
  gridBox.scrollTo(scrollLeft, scrollTop);
}

const getBody = () => gridBox.querySelector("tbody");

/**
 * Selects a cell, and scrolls the grid until no label covers it. Without a
 * position none is selected, and the first cell is the tab stop.
 * @param {Position | undefined} position
 * @param {boolean} centres Whether to show what lies around it too.
 */
function markCell(position, centres) {
  const body = getBody();
  if (!body)
    return undefined;
  const [line, column] = position || [0, 0];
  const { cells } = body.rows[line];
  const cell = cells[column + 1];
  const old = body.querySelector("[tabindex]");
  const hadFocus = old === document.activeElement;
  cell.tabIndex = 0;
  if (hadFocus)
    cell.focus({ preventScroll: true });
  if (old && old !== cell) {
    old.removeAttribute("tabindex");
    old.removeAttribute("aria-selected");
  }
  if (!position)
    return undefined;
  cell.setAttribute("aria-selected", "true");

  const box = gridBox.getBoundingClientRect();
  const { left, right, top, bottom } = cell.getBoundingClientRect();
  const uncoveredLeft = box.left + cells[0].offsetWidth;
  const uncoveredTop = box.top + body.offsetTop;
  /**
   * @param {number} most Further would put the cell under its label.
   * @param {number} least Less would leave it past the far edge.
   */
  const choose = (most, least) => Math.floor(Math.min(most, Math.max(centres ? (most + least) / 2 : 0, least + 1)));
  gridBox.scrollBy(choose(left - uncoveredLeft, right - box.left - gridBox.clientWidth),
    choose(top - uncoveredTop, bottom - box.top - gridBox.clientHeight));
  return cell;
}

/**
 * Where a key leads from a cell, before the grid's edges stop it.
 * @param {KeyboardEvent} event
 * @param {Position} from
 * @returns {Position | undefined}
 */
function followKey({ key, ctrlKey, metaKey, altKey }, [line, column]) {
  const PAGE = 10;
  /** @type {Record<string, Position>} */
  const moves = ctrlKey ? { Home: [0, 0], End: [Infinity, Infinity] } : {
    ArrowLeft: [line, column - 1], ArrowRight: [line, column + 1],
    ArrowUp: [line - 1, column], ArrowDown: [line + 1, column],
    PageUp: [line - PAGE, column], PageDown: [line + PAGE, column],
    Home: [line, 0], End: [line, Infinity],
    Enter: [line, column], " ": [line, column],
  };
  return metaKey || altKey ? undefined : moves[key];
}

/**
 * @param {(position: Position) => void} choose
 * @param {() => void} settle Called when the reader rests on a cell.
 */
function listenToGrid(choose, settle) {
  /**
   * @param {Event} event
   * @returns {Position | undefined}
   */
  function locate({ target }) {
    const cell = /** @type {HTMLTableCellElement | null} */ (/** @type {Element} */ (target).closest("tbody td"));
    return cell ? [/** @type {HTMLTableRowElement} */ (cell.parentElement).sectionRowIndex, cell.cellIndex - 1]
      : undefined;
  }
  gridBox.addEventListener("click", (event) => {
    const position = locate(event);
    if (position) {
      choose(position);
      settle();
    }
  });
  let isMoving = false;
  gridBox.addEventListener("keyup", () => {
    if (isMoving)
      settle();
    isMoving = false;
  });
  gridBox.addEventListener("keydown", (event) => {
    const [from, body] = [locate(event), getBody()];
    const to = from && followKey(event, from);
    if (!to || !body)
      return;
    event.preventDefault();
    isMoving = true;
    const last = [body.rows.length - 1, body.rows[0].cells.length - 2];
    choose(/** @type {Position} */ (to.map((index, axis) => Math.max(0, Math.min(index, last[axis])))));
  });
}
