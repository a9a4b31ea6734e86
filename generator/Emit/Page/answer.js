// All that is known of the open cell.
/* global DATA, HARMS, byId, listConcessions, listDifferences, listSubtargets, make, nameConcessions, readBoth,
   sayAbout, spellVersion, unique */
/* exported showAnswer */

/** @typedef {[term: string, text: string | Node]} Fact An empty text leaves it out. */

/** @param {{storage: string}} row */
const getDim = ({ storage }) => storage === "image" ? DATA.dim : "";

/**
 * @param {string} id
 * @param {(Node | string)[]} heading
 * @param {Fact[]} facts
 */
const makeSection = (id, heading, facts) => make("section", { id }, make("h3", {}, ...heading), make("dl", {},
  ...facts.flatMap(([term, text]) => text ? [make("dt", {}, term), make("dd", {}, text)] : [])));

/** @param {Reading} reading */
const makeVerdict = ({ verdict, harm }) => make("span", { className: harm || verdict },
  harm === "fails" ? HARMS.fails.words : harm ? `${verdict}, but weakened` : verdict);

/**
 * @param {Subtarget} subtarget
 * @param {Reading} reading
 * @returns {Fact[]}
 */
const listFacts = (subtarget, { instruction, reason, warnings, needs, fixes }) => [
  ["Instruction", instruction && make("code", {}, instruction)],
  ["Reason", sayAbout(subtarget, reason)],
  ["Warning", warnings && make("div", {},
    ...sayAbout(subtarget, warnings).split("\n").map((text) => make("p", {}, `${text}\n`)))],
  ["Depends on", nameConcessions(needs)],
  ["Native with", fixes.map(nameConcessions).join(", or ")],
];

/**
 * @param {Row} row
 * @param {Subtarget} subtarget
 * @param {Filters} filters
 */
function makeCommand({ op, type, storage, scope, ordering }, { cpu, features, llvm }, { given, plain }) {
  const keys = [
    ["llvm", llvm === DATA.defaultRelease && DATA.releases.length > 1 ? "" : String(llvm)],
    ...Object.entries({
      cpu: cpu.name, features: features.join(), op, type, storage, dim: getDim({ storage }), scope, ordering,
    }),
    ...listConcessions(given).map(({ key, value }) => [key, value]),
    ["plain", plain ? "true" : ""],
  ];
  const flags = keys.flatMap(([key, value]) => !value ? [] : [value === "true" ? `--${key}` : `--${key}=${value}`]);
  // A line may break between two flags, but not after the dashes of one.
  return make("pre", {}, "atomic-ir query", ...flags.flatMap((flag) => [" ", make("span", {}, flag)]));
}

/**
 * Each processor that behaves alike, with the least that makes it so.
 * @param {Subtarget} subtarget
 */
const listAlike = ({ cpu, llvm, setting }) => DATA.processors.filter((other) => other !== cpu)
  .flatMap((other) => listSubtargets(other, llvm).filter((each) => each.setting.variant === setting.variant))
  .map(({ label }) => label);

/**
 * @param {Row} row
 * @param {Subtarget} base
 * @param {Both} both
 * @param {Filters} filters
 */
function makeComparison(row, base, both, filters) {
  const other = readBoth(row, base, filters);
  const differences = listDifferences(other, both, filters.plain);
  const name = filters.releases.length > 1 ? `LLVM ${base.llvm}` : base.label;
  return makeSection("compared", [`On ${name}: `, makeVerdict(other.shown)], differences.length ? [
    ["Differs in", differences.join(", ")],
    ...listFacts(base, other.shown),
    ["Plain LLVM", differences.includes("plain LLVM")
      ? make("span", {}, makeVerdict(other.plain), other.plain.losses && ` (${other.plain.losses})`) : ""],
  ] : [["Differs in", "nothing"]]);
}

/**
 * @param {Row} row
 * @param {Subtarget} subtarget
 * @param {Filters} filters
 * @param {{base?: Subtarget, isHidden: boolean}} inGrid
 */
function showAnswer(row, subtarget, filters, { base, isHidden }) {
  const { cpu, llvm, label } = subtarget;
  const both = readBoth(row, subtarget, filters);
  const { listing, needs } = both.ours;
  const ir = listing.join("\n");
  const spare = ir && nameConcessions(filters.given & ~needs);
  const dim = getDim(row);
  const { versionPrefix } = DATA.targets[cpu.target];

  const sides = [
    makeSection("ours", ["With atomic-tblgen: ", makeVerdict(both.ours)], listFacts(subtarget, both.ours)),
    makeSection("plain", ["Plain LLVM: ", makeVerdict(both.plain)], listFacts(subtarget, both.plain)),
  ];
  byId("answer").replaceChildren(
    make("h2", {}, `${row.type} ${row.op} on ${label}`),
    make("p", {}, `${dim && `${dim} `}${row.storage} storage, ${row.scope} scope, ${row.ordering}, LLVM ${llvm}`),
    isHidden ? make("p", { id: "hidden" }, make("i", {}, "The filters hide this cell.")) : "",
    ...filters.plain ? sides.reverse() : sides,
    base ? makeComparison(row, base, both, filters) : "",
    makeSection("request", ["The request"], [
      ["Command", makeCommand(row, subtarget, filters)],
      ["Our IR", ir && make("pre", {}, ir)],
      ["IR leaves out", spare && `${spare}, on which the answer does not depend`],
    ]),
    makeSection("processor", [`About ${cpu.name}`], [
      [`Lowest ${versionPrefix.toUpperCase()}`, versionPrefix && spellVersion(cpu, cpu.settings[0].version)],
      ["Aliases", cpu.aliases.join(", ")],
      ["In LLVM", unique(cpu.settings.map((setting) => setting.llvm)).join(", ")],
      ["The same on", listAlike(subtarget).join(", ")],
    ]));
}
