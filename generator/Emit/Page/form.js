// The controls, and the filters that they hold.
/* global DATA, ROWS, byId, findProcessor, make, readPicks, spellVersion, unique */
/* exported form, field, buildForm, readFilters, tickProcessors */

const form = /** @type {HTMLFormElement} */ (byId("filters"));

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @returns {Filters} */
function readFilters() {
  const ticked = DATA.releases.filter((llvm) => field(`llvm${llvm}`).checked);
  const [cpu, features, op, type, storage, scope, ordering] =
    ["cpu", "features", "op", "type", "storage", "scope", "ordering"].map((name) => field(name).value);
  const [plain, harmed, differ] = ["plain", "harmed", "differ"].map((name) => field(name).checked);
  return {
    cpu, features, op, type, storage, scope, ordering, plain, harmed, differ,
    releases: ticked.length ? ticked : [DATA.defaultRelease],
    given: DATA.concessions.reduce((bits, { name }, bit) => bits | Number(field(name).checked) << bit, 0),
  };
}

/** Makes the list of processors agree with the names that are typed. */
function tickProcessors() {
  const picked = readPicks(field("cpu").value).map(({ word }) => findProcessor(word));
  for (const box of byId("processors").querySelectorAll("input"))
    box.checked = picked.some((cpu) => cpu && cpu.name === box.value);
}

/**
 * @param {Processor} cpu
 * @param {() => void} changed
 */
function makeProcessorItem(cpu, changed) {
  const releases = unique(cpu.settings.map(({ llvm }) => llvm));
  const { version } = cpu.settings[0];
  const about = [
    ...cpu.aliases,
    version ? `from ${spellVersion(cpu, version)}` : "",
    releases.length < DATA.releases.length ? `LLVM ${unique([releases[0], ...releases.slice(-1)]).join("–")}` : "",
  ];
  const box = make("input", { type: "checkbox", value: cpu.name });
  box.addEventListener("change", () => {
    const others = readPicks(field("cpu").value).filter(({ word }) => findProcessor(word) !== cpu)
      .map(({ word, features }) => [word, ...features].join(" "));
    field("cpu").value = [...others, ...box.checked ? [cpu.name] : []].join(",");
    changed();
  });
  return make("li", {}, make("label", {}, box, `${cpu.name} `, make("small", {}, about.filter(Boolean).join(", "))));
}

/**
 * @param {HTMLElement} list
 * @param {string[]} words
 */
const addOptions = (list, words) => list.append(...unique(words).map((word) => make("option", {}, word)));

/** @param {() => void} changed */
function buildForm(changed) {
  const overloads = DATA.intrinsics.flatMap((intrinsic) => intrinsic.overloads);
  addOptions(byId("processor-names"), DATA.processors.flatMap((cpu) => [cpu.name, ...cpu.aliases]));
  addOptions(byId("operations"), [...ROWS.map(({ op }) => op), ...DATA.intrinsics.map(({ name }) => name)]);
  addOptions(field("type"), [...ROWS, ...overloads].map(({ type }) => type));
  addOptions(field("storage"), [...ROWS, ...overloads].map(({ storage }) => storage));
  addOptions(field("scope"), ROWS.map(({ scope }) => scope));
  addOptions(field("ordering"), ROWS.map(({ ordering }) => ordering));
  byId("releases").append(...DATA.releases.map((llvm) => make("label", {},
    make("input", { type: "checkbox", name: `llvm${llvm}`, defaultChecked: llvm === DATA.defaultRelease }),
    String(llvm))));
  byId("promises").append(...DATA.concessions.map(({ name, meaning }) =>
    make("label", { title: meaning }, make("input", { type: "checkbox", name }), name)));
  byId("meanings").querySelectorAll("dl")[0].append(...DATA.concessions.flatMap(({ name, meaning }) =>
    [make("dt", {}, name), make("dd", {}, `${meaning}.`)]));

  byId("processors").append(...DATA.targets.flatMap(({ name }, index) => [
    make("h2", {}, name),
    make("ul", {}, ...DATA.processors.filter(({ target }) => target === index)
      .map((cpu) => makeProcessorItem(cpu, changed))),
  ]));

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", changed);
}
