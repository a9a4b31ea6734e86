// The filters and the open cell live in the address, so a view can be sent as a
// link. It takes a request's keys and words, as atomic-ir does.
/* global DATA, FOLDS, ROWS, USUAL_STORAGE, field, findMeaning, findProcessor, form, listConcessions, readPicks,
   splitWords */
/* exported readAddress, writeAddress */

/**
 * A cell, apart from what the filters decide. Without `llvm`, it is under the
 * newest release that is shown.
 * @typedef {{op: string, type: string, storage: string, cpu: Processor, features: string[], llvm?: number}} Place
 */

const SWITCHES = ["plain", "harmed", "differ"];

/**
 * @param {Filters} filters
 * @param {Place | undefined} place
 */
function writeAddress(filters, place) {
  const { cpu, features, op, type, storage, scope, ordering, releases, given } = filters;
  /** @param {boolean} isOpen */
  const listFolds = (isOpen) => [...FOLDS].flatMap(([name, open]) => open === isOpen ? [name] : []).join();
  // Without the key, a link's cell chooses the storage.
  const isImplied = storage === "auto" && (!place || place.storage === USUAL_STORAGE);
  const keys = new URLSearchParams(Object.entries({
    cpu, features, op, type, scope, ordering,
    storage: isImplied ? "" : storage || "any",
    promises: listConcessions(given).map(({ name }) => name).join(),
    ...Object.fromEntries(SWITCHES.map((name) => [name, field(name).checked ? "true" : ""])),
    llvm: releases.join(),
    cell: place ? [place.op, place.type, place.storage, place.cpu.name].join("-") + place.features.join("")
      + (place.llvm && releases.length > 1 ? `@${place.llvm}` : "") : "",
    unfolded: listFolds(true),
    folded: listFolds(false),
  }).filter(([, value]) => value));
  history.replaceState(null, "", `#${String(keys).replace(/%2C/g, ",").replace(/%40/g, "@")}`);
}

/**
 * @param {string} what
 * @param {string} text
 * @param {(string | number)[]} known
 */
const sayUnknown = (what, text, known) => `Unknown ${what} "${text}". The page has ${known.join(", ")}.`;

/**
 * @param {string} key
 * @param {string} text
 */
const sayUncovered = (key, text) => `The page does not cover ${key} "${text}"; atomic-ir query does.`;

/**
 * Each of these readers returns a complaint, or nothing.
 * @param {Menu} key
 * @param {string} text
 */
function readMenu(key, text) {
  const menu = /** @type {HTMLSelectElement} */ (form.elements.namedItem(key));
  const own = [...menu.options].find((option) => option.text === (text.toLowerCase() || "any"));
  const meaning = findMeaning(key, text);
  const option = own || [...menu.options].find(({ value }) => value && value === meaning);
  if (option)
    option.selected = true;
  if (option || !text)
    return "";
  return meaning === undefined ? sayUnknown(key, text, [...menu.options].map((each) => each.text))
    : sayUncovered(key, text);
}

/** @param {string} text */
function readReleases(text) {
  const words = splitWords(text);
  const known = DATA.releases.map(String);
  if (words.some((word) => known.includes(word)))
    for (const word of known)
      field(`llvm${word}`).checked = words.includes(word);
  const unknown = words.filter((word) => !known.includes(word));
  return unknown.length ? sayUnknown("release of LLVM", unknown.join(), known) : "";
}

/** @param {string} text */
function readPromises(text) {
  const known = DATA.concessions.map(({ name }) => name);
  const words = splitWords(text);
  for (const word of words.filter((each) => known.includes(each)))
    field(word).checked = true;
  const unknown = words.filter((word) => !known.includes(word));
  return unknown.length ? sayUnknown("promise", unknown.join(), known) : "";
}

/**
 * @param {string} key
 * @param {string} text
 * @param {{name: string, value: string}} box The value that ticks it.
 */
function readSwitch(key, text, { name, value }) {
  const word = text.toLowerCase() || "true";
  if (!["true", "false"].includes(word))
    return sayUnknown(`value of ${key}`, text, ["true", "false"]);
  field(name).checked = word === value;
  return "";
}

/**
 * @param {string} text
 * @param {boolean} isOpen
 */
function readFolds(text, isOpen) {
  const names = splitWords(text);
  const unknown = names.filter((word) => !DATA.intrinsics.some(({ name }) => name === word));
  for (const name of names.filter((word) => !unknown.includes(word)))
    FOLDS.set(name, isOpen);
  return unknown.length ? `Unknown intrinsic "${unknown.join()}".` : "";
}

/**
 * @param {string} key
 * @param {string} text
 */
function readKey(key, text) {
  if (["cpu", "features", "op", "intrinsic"].includes(key)) {
    const box = field(key === "intrinsic" ? "op" : key);
    box.value = `${box.value} ${text}`.trim();
    return "";
  }
  if (key === "type" || key === "storage" || key === "scope" || key === "ordering")
    return readMenu(key, text);
  if (key === "unfolded" || key === "folded")
    return readFolds(text, key === "unfolded");
  if (key === "llvm")
    return readReleases(text);
  if (key === "promises")
    return readPromises(text);
  const box = SWITCHES.includes(key) ? { name: key, value: "true" } : DATA.concessions.find((each) => each.key === key);
  if (box)
    return readSwitch(key, text, box);
  if (key === "cell" || (key === "dim" && text.toLowerCase() === DATA.dim))
    return "";
  return DATA.requestKeys.includes(key) ? sayUncovered(key, text) : `Unknown key "${key}".`;
}

/**
 * @param {string} text
 * @returns {Place | undefined}
 */
function readPlace(text) {
  const [where, llvm] = text.toLowerCase().split("@");
  const [op, typeWord = "", storageWord = "", ...rest] = where.split("-");
  const [type, storage] = [findMeaning("type", typeWord), findMeaning("storage", storageWord)];
  const row = ROWS.find((each) => each.op === op && each.type === type && each.storage === storage);
  const [pick] = readPicks(rest.join("-"));
  const cpu = pick && findProcessor(pick.word);
  if (!row || !cpu || (llvm && !DATA.releases.includes(Number(llvm))))
    return undefined;
  return { op, type: row.type, storage: row.storage, cpu, features: pick.features, llvm: Number(llvm) || undefined };
}

/** Sets the form. Returns the cell that is named, and what could not be taken. */
function readAddress() {
  const keys = new URLSearchParams(location.hash.slice(1) || location.search);
  form.reset();
  FOLDS.clear();
  const complaints = [...keys].map(([key, text]) => readKey(key, text.trim())).filter(Boolean);
  const cell = (keys.get("cell") || "").trim();
  const place = readPlace(cell);
  if (cell && !place)
    complaints.push(`Unknown cell "${cell}".`);
  if (place && !keys.has("storage") && place.storage !== USUAL_STORAGE)
    field("storage").value = place.storage;
  return { place, complaints };
}
