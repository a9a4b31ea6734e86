// Shows what the generator has planned; no verdict is worked out here. Text
// reaches the page only as text nodes and attribute values.
"use strict";

/**
 * The catalog is that of docs/json.md.
 * @typedef {{name: string, version_prefix?: string}} Target
 * @typedef {{version: number, modes: string[], variant: number}} Setting
 * @typedef {{name: string, target: string, aliases: string[], settings: Setting[]}} Processor
 * @typedef {{instruction: string, results: string[], variants: number[]}} Support
 * @typedef {{mangled_name: string, types: string[], storage: string, support: Support[]}} Overload
 * @typedef {{name: string, title: string, op: string, result: string | number,
 *   operands: {role: string, type: string | number}[], overloads: Overload[]}} Intrinsic
 * @typedef {{llvm: number, targets: Target[], processors: Processor[], intrinsics: Intrinsic[]}} Catalog
 *
 * The matrix is that of Matrix.h.
 * @typedef {[needs: number, verdict: string, instruction: number, reason: number, ir: number,
 *   warnings: number]} Outcome
 * @typedef {{op: string, type: string, storage: string, scope: string, cells: number[]}} Row
 * @typedef {{dim: string, concessions: {name: string, flag: string}[], texts: string[],
 *   cells: Outcome[][], rows: Row[]}} Matrix
 *
 * @typedef {{variant: number, cpu: string, features: string, name: string, alike: string[]}} Column
 * @typedef {{cpu: string, op: string, type: string, storage: string, scope: string, given: number}} Filters
 */

const PROCESSOR_MARK = "\x01";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const releases = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-llvm]")]);
const usualRelease = releases.find(({ dataset }) => "default" in dataset) || releases[releases.length - 1];

/** @type {{catalog: Catalog, matrix: Matrix}} */
let { catalog, matrix } = JSON.parse(usualRelease.textContent || "");
const form = /** @type {HTMLFormElement} */ (byId("filters"));

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {number} bits */
const listConcessions = (bits) => matrix.concessions.filter((_, bit) => (bits >> bit) & 1);

/** @param {string} text A name, alias or target ID, or else the start of a name. */
function findProcessors(text) {
  const wanted = text.split(":")[0];
  /** @param {(name: string) => boolean} fits */
  const find = (fits) => catalog.processors.filter(
    (cpu) => [cpu.name, ...cpu.aliases].some((name) => fits(name.toLowerCase())));
  const exact = find((name) => name === wanted);
  return exact.length ? exact : find((name) => name.startsWith(wanted));
}

/**
 * A column for each way in which the processors differ.
 * @param {Processor[]} processors
 */
function listColumns(processors) {
  /** @type {Map<number, Column>} */
  const columns = new Map();
  for (const cpu of processors) {
    const [{ version_prefix: prefix }] = catalog.targets.filter((target) => target.name === cpu.target);
    for (const { version, modes, variant } of cpu.settings) {
      const versions = version > cpu.settings[0].version ? [`${prefix}${version}`] : [];
      const features = [...versions, ...modes].map((word) => `+${word}`).join(",");
      const name = features ? `${cpu.name} with ${features}` : cpu.name;
      const column = columns.get(variant);
      if (column)
        column.alike.push(name);
      else
        columns.set(variant, { variant, cpu: cpu.name, features, name, alike: [] });
    }
  }
  return [...columns.values()].sort((left, right) => left.variant - right.variant);
}

/**
 * The outcome that applies, and the native ones that more promises would give.
 * @param {Row} row
 * @param {Column} column
 * @param {number} given
 */
function readCell(row, column, given) {
  const cell = matrix.cells[row.cells[column.variant]];
  const outcome = /** @type {Outcome} */ (cell.find(([needs]) => !(needs & ~given)));
  const fixes = outcome[1] === "native" ? [] : cell.filter(([, verdict]) => verdict === "native");
  return { outcome, fixes };
}

/**
 * @param {Row} row
 * @param {Column} column
 * @param {number} needs
 */
function spellRequest(row, column, needs) {
  const keys = {
    llvm: String(catalog.llvm) === usualRelease.dataset.llvm && releases.length > 1 ? "" : catalog.llvm,
    cpu: column.cpu, features: column.features, op: row.op, type: row.type,
    storage: row.storage, dim: row.storage === "image" ? matrix.dim : "", scope: row.scope,
  };
  const flags = Object.entries(keys).flatMap(([key, value]) => value ? [`--${key}=${value}`] : []);
  return [...flags, ...listConcessions(needs).map(({ flag }) => flag)].join(" ");
}

/**
 * @param {Row} row
 * @param {Column} column
 * @param {number} given
 */
function showAnswer(row, column, given) {
  const { outcome: [needs, verdict, instruction, reason, ir, warnings], fixes } = readCell(row, column, given);
  /** @param {number} bits */
  const names = (bits) => listConcessions(bits).map(({ name }) => name).join(" and ");
  const command = verdict === "unsupported" ? "query" : "emit";
  /** @type {[term: string, tag: "span" | "pre", text: string][]} */
  const facts = [
    ["Instruction", "pre", matrix.texts[instruction]],
    ["Reason", "span", matrix.texts[reason].split(PROCESSOR_MARK).join(column.name)],
    ["Warning", "span", matrix.texts[warnings]],
    ["Needs", "span", names(needs)],
    ["Native with", "span", fixes.map(([bits]) => names(bits)).join(", or ")],
    ["IR", "pre", matrix.texts[ir].trim().replace(/^ +/gm, "")],
    ["Command", "pre", `atomic-ir ${command} ${spellRequest(row, column, needs)}`],
    ["The same on", "span", column.alike.join(", ")],
  ];
  byId("answer").replaceChildren(
    make("h2", {}, `${row.type} ${row.op} on ${column.name}: `, make("span", { className: verdict }, verdict)),
    `${row.storage} storage, ${row.scope} scope, seq_cst`,
    make("dl", {}, ...facts.flatMap(([term, tag, text]) =>
      text ? [make("dt", {}, term), make("dd", {}, make(tag, {}, text))] : [])));
}

/** The request whose answer is open; it stays so while the filters show it. */
let chosen = "";

/**
 * @param {Row} row
 * @param {Column} column
 * @param {number} given
 */
function makeCell(row, column, given) {
  const { outcome: [, verdict], fixes } = readCell(row, column, given);
  const key = [row.op, row.type, row.storage, column.name].join("-");
  const button = make("button", {
    className: fixes.length ? `${verdict} fixable` : verdict,
    title: `${row.type} ${row.op} on ${column.name}: ${verdict}`,
    value: key,
    onclick(/** @type {Event} */ event) {
      chosen = key;
      for (const other of byId("grid").querySelectorAll("[aria-pressed]"))
        other.removeAttribute("aria-pressed");
      button.setAttribute("aria-pressed", "true");
      showAnswer(row, column, given);
      if (event.isTrusted)
        writeAddress();
    },
  }, verdict[0].toUpperCase() + (fixes.length ? "+" : ""));
  return make("td", {}, button);
}

/**
 * @param {Filters} filters
 * @param {{op: string, type: string, storage: string}} request
 */
function passes(filters, { op, type, storage }) {
  return op.includes(filters.op) && [type, ""].includes(filters.type) && [storage, ""].includes(filters.storage);
}

/**
 * @param {Filters} filters
 * @param {Column[]} columns
 */
function showGrid(filters, columns) {
  const rows = matrix.rows.filter((row) => row.scope === filters.scope && passes(filters, row));
  byId("answer").replaceChildren();
  if (!columns.length || !rows.length) {
    byId("grid").replaceChildren(columns.length
      ? "No operation has that name and type." : `No processor is called "${filters.cpu}" in LLVM ${catalog.llvm}.`);
    return;
  }
  const heads = columns.map(({ name, alike }) =>
    make("th", { scope: "col", title: [name, ...alike].join(", ") }, make("span", {}, name.replace(" with", ""))));
  byId("grid").replaceChildren(make("table", {},
    make("thead", {}, make("tr", {}, make("td", { colSpan: 3 }), ...heads)),
    make("tbody", {}, ...rows.map((row) => make("tr", {},
      ...[row.op, row.type, row.storage].map((text) => make("th", { scope: "row" }, text)),
      ...columns.map((column) => makeCell(row, column, filters.given)))))));
  const buttons = [...byId("grid").querySelectorAll("button")];
  (buttons.find((button) => button.value === chosen) || buttons[0]).click();
}

/**
 * @param {Overload} overload
 * @param {Column[]} columns
 * @param {boolean} hasResult
 */
function makeOverloadRows(overload, columns, hasResult) {
  return overload.support.flatMap(({ instruction, results, variants }) => {
    const where = columns.filter(({ variant }) => variants.includes(variant)).map(({ name }) => name);
    const only = hasResult && results.length === 1 ? ` if the result is ${results[0]}` : "";
    const texts = [overload.mangled_name, instruction + only, where.join(", ")];
    return where.length ? [make("tr", {}, ...texts.map((text) => make("td", {}, text)))] : [];
  });
}

/**
 * @param {Filters} filters
 * @param {Column[]} columns
 */
function showIntrinsics(filters, columns) {
  const sections = catalog.intrinsics.flatMap(({ name, title, op, result, operands, overloads }) => {
    const { type: data } = operands.find(({ role }) => role === "data") || { type: result };
    const rows = overloads
      .filter(({ types, storage }) =>
        passes(filters, { op, type: typeof data === "number" ? types[data] : data, storage }))
      .flatMap((overload) => makeOverloadRows(overload, columns, result !== "void"));
    const summary = make("summary", {}, `${name}: ${title}`);
    return rows.length ? [make("details", {}, summary, make("table", {}, ...rows))] : [];
  });
  const count = `${sections.length} of ${catalog.intrinsics.length} have an overload that passes the filters.`;
  byId("intrinsics").replaceChildren(make("p", {}, count), ...sections);
}

const TEXT_FILTERS = ["cpu", "op", "type", "storage", "scope"];

function chooseRelease() {
  const chosenRelease = releases.find(({ dataset }) => dataset.llvm === field("llvm").value) || usualRelease;
  field("llvm").value = chosenRelease.dataset.llvm || "";
  if (field("llvm").value !== String(catalog.llvm))
    ({ catalog, matrix } = JSON.parse(chosenRelease.textContent || ""));
  byId("processors").replaceChildren();
  addOptions(byId("processors"), catalog.processors.flatMap((cpu) => [cpu.name, ...cpu.aliases]));
}

function show() {
  chooseRelease();
  const [cpu, op, type, storage, scope] = TEXT_FILTERS.map((name) => field(name).value.trim().toLowerCase());
  const given = matrix.concessions.reduce((bits, { name }, bit) => bits | Number(field(name).checked) << bit, 0);
  const filters = { cpu, op, type, storage, scope, given };
  const columns = listColumns(findProcessors(cpu));
  showGrid(filters, columns);
  showIntrinsics(filters, columns);
}

/** The filters live in the address, so that a view can be sent as a link. */
function writeAddress() {
  const keys = new URLSearchParams(TEXT_FILTERS.map((name) => [name, field(name).value]));
  keys.set("promises", matrix.concessions.map(({ name }) => name).filter((name) => field(name).checked).join());
  keys.set("cell", chosen);
  keys.set("llvm", field("llvm").value);
  history.replaceState(null, "", `#${keys}`);
}

function readAddress() {
  const keys = new URLSearchParams(location.hash.slice(1));
  form.reset();
  for (const name of [...TEXT_FILTERS, "llvm"])
    if (keys.has(name))
      field(name).value = keys.get(name) || "";
  if (!field("scope").value)
    field("scope").value = matrix.rows[0].scope;
  chosen = keys.get("cell") || "";
  for (const { name } of matrix.concessions)
    field(name).checked = (keys.get("promises") || "").split(",").includes(name);
  show();
}

/**
 * @param {HTMLElement} list
 * @param {string[]} words
 * @param {string} [usual]
 */
function addOptions(list, words, usual) {
  list.append(...[...new Set(words)].map((word) => make("option", { defaultSelected: word === usual }, word)));
}

addOptions(field("llvm"), releases.map(({ dataset }) => dataset.llvm || ""), usualRelease.dataset.llvm);
addOptions(byId("operations"), matrix.rows.map((row) => row.op));
addOptions(field("type"), matrix.rows.map((row) => row.type));
addOptions(field("storage"), matrix.rows.map((row) => row.storage), "global");
addOptions(field("scope"), matrix.rows.map((row) => row.scope));
byId("promises").append(...matrix.concessions.map(({ name }) =>
  make("label", {}, make("input", { type: "checkbox", name }), name)));
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  show();
  writeAddress();
});
addEventListener("hashchange", readAddress);
readAddress();
