// From the names of processors, their features and releases, to columns.
/* global DATA, unique */
/* exported findProcessor, findSubtarget, listColumns, listRelatives, listSubtargets, readPicks, sayAbout, spellVersion,
   splitWords */

/**
 * @typedef {{cpu: Processor, features: string[], llvm: number, setting: Setting, label: string}} Subtarget
 *
 * A column has the answers of its first member, and the others behave alike.
 * `base` is the column that it is compared with, unless it is that one.
 * @typedef {Subtarget & {members: Subtarget[], base?: Column}} Column
 *
 * @typedef {{word: string, features: string[]}} Named
 */

/** @param {string} text */
const splitWords = (text) => text.toLowerCase().split(/[,\s]+/).filter(Boolean);

/**
 * People write sm90 for sm_90.
 * @param {string} name
 */
const simplifyName = (name) => name.toLowerCase().replace(/_/g, "");

/** @param {Processor} cpu */
const listNames = (cpu) => [cpu.name, ...cpu.aliases].map(simplifyName);

/** @param {string} word */
const findProcessor = (word) => DATA.processors.find((cpu) => listNames(cpu).includes(simplifyName(word)));

/**
 * Those whose name begins with the word, or else those of the target that it
 * names, by the target's name or a word of its triple, such as the vendor.
 * @param {string} word
 */
function findFamily(word) {
  const begun = DATA.processors.filter((cpu) => listNames(cpu).some((name) => name.startsWith(simplifyName(word))));
  return begun.length ? begun : DATA.processors.filter(({ target }) =>
    [DATA.targets[target].name, ...DATA.targets[target].triple.split("-")].some((name) => name.startsWith(word)));
}

/**
 * @param {Processor} cpu
 * @param {number} version
 */
const spellVersion = (cpu, version) => `+${DATA.targets[cpu.target].versionPrefix}${version}`;

/**
 * @param {Target} target
 * @param {string} feature With its sign.
 */
const isVersion = ({ versionPrefix }, feature) => Boolean(versionPrefix) && feature.startsWith(versionPrefix, 1);

/**
 * Whether the feature can change an answer.
 * @param {Target} target
 * @param {string} feature
 */
const matters = (target, feature) => isVersion(target, feature) || target.modes.includes(feature.slice(1));

/**
 * An address turns a bare `+` into a space, so a missing sign is taken for one.
 * @param {string} word
 */
const addSign = (word) => /^[+-]/.test(word) ? word : `+${word}`;

/**
 * Reads names and target IDs. The features that follow one are its own.
 * @param {string} text
 */
function readPicks(text) {
  /** @type {Named[]} */
  const picks = [];
  for (const word of splitWords(text.replace(/ :/g, "+:").replace(/\+(?=\w)/g, " +").replace(/ with /gi, " "))) {
    const last = picks[picks.length - 1];
    const [name, ...ofTargetID] = word.split(":");
    if (last && (addSign(word) === word || DATA.targets.some((target) => matters(target, addSign(word)))))
      last.features.push(addSign(word));
    else
      picks.push({ word: name, features: ofTargetID.map((each) => addSign(each.replace(/^(.*)([+-])$/, "$2$1"))) });
  }
  return picks;
}

/**
 * Chooses a setting as getSubtarget does in the library, or says why none fits.
 * @param {Processor} cpu
 * @param {string[]} asked
 * @param {number} llvm
 * @returns {Subtarget | string}
 */
function findSubtarget(cpu, asked, llvm) {
  const target = DATA.targets[cpu.target];
  const settings = cpu.settings.filter((setting) => setting.llvm === llvm);
  if (!settings.length)
    return `No processor is called "${cpu.name}" in LLVM ${llvm}.`;
  const on = asked.filter((feature, index) => feature[0] === "+" && !asked.includes(`-${feature.slice(1)}`, index));
  const lowest = cpu.settings[0].version;
  let version = lowest;
  for (const feature of on.filter((each) => isVersion(target, each))) {
    const known = Object.entries(target.versions).find(([number]) => spellVersion(cpu, Number(number)) === feature);
    if (!known || !known[1].includes(llvm))
      return `LLVM ${llvm} has no feature "${feature}".`;
    if (cpu.lastVersion && Number(known[0]) > cpu.lastVersion)
      return `${cpu.name} needs ${spellVersion(cpu, cpu.lastVersion)} or earlier, not ${feature}.`;
    version = Math.max(version, Number(known[0]));
  }
  const modes = target.modes.filter((mode) => on.includes(`+${mode}`));
  const [setting] = settings
    .filter((each) => each.version <= version && each.modes.every((mode) => modes.includes(mode))).slice(-1);
  const features = [...version > lowest ? [spellVersion(cpu, version)] : [], ...modes.map(addSign)];
  return { cpu, features, llvm, setting, label: [cpu.name, ...features].join(" ") };
}

/**
 * The features of each of a processor's settings, the default first.
 * @param {Processor} cpu
 * @param {number[]} releases
 */
function listFeatureSets(cpu, releases) {
  const lowest = cpu.settings[0].version;
  const spelt = cpu.settings.filter(({ llvm }) => releases.includes(llvm))
    .sort((left, right) => left.version - right.version)
    .map(({ version, modes }) => [version > lowest ? spellVersion(cpu, version) : "", ...modes.map(addSign)].join());
  return unique(spelt).map(splitWords);
}

/**
 * @param {Processor} cpu
 * @param {number} llvm
 */
const listSubtargets = (cpu, llvm) => listFeatureSets(cpu, [llvm])
  .map((features) => findSubtarget(cpu, features, llvm)).flatMap((found) => typeof found === "string" ? [] : [found]);

/**
 * Puts the subtarget where an answer has its marks.
 * @param {Subtarget} subtarget
 * @param {string} text
 */
function sayAbout({ cpu, features, llvm, setting }, text) {
  const isDefault = setting === cpu.settings.find((each) => each.llvm === llvm);
  const name = isDefault ? cpu.name : `${cpu.name} with ${features.join()}`;
  return text.split("\x01").join(name).split("\x02").join(cpu.name);
}

/**
 * The groups of subtargets that one pick stands for. A member of a group is one
 * processor with its features, under each of the releases that has it.
 * @param {Named} pick
 * @param {number[]} releases
 * @param {boolean} isInList
 * @param {string[]} notices
 */
function listGroups({ word, features }, releases, isInList, notices) {
  const named = findProcessor(word);
  const cpus = named ? [named] : findFamily(word);
  /** @type {Map<string, Subtarget[][]>} */
  const groups = new Map();
  /** @type {string[]} */
  const refusals = [];
  for (const cpu of cpus) {
    // Only an overview has a column for each version and mode.
    const isFixed = isInList || named || features.some((feature) => matters(DATA.targets[cpu.target], feature));
    for (const asked of isFixed ? [features] : listFeatureSets(cpu, releases)) {
      const found = releases.map((llvm) => findSubtarget(cpu, asked, llvm));
      const member = found.flatMap((each) => typeof each === "string" ? [] : [each]);
      refusals.push(...found.flatMap((each) => typeof each === "string" ? [each] : []));
      const key = member.map(({ setting }) => setting.variant).join();
      if (key)
        groups.set(key, [...groups.get(key) || [], member]);
    }
  }
  if (named || !groups.size)
    notices.push(...named ? refusals : refusals.slice(0, 1));
  if (!cpus.length || (!groups.size && !refusals.length))
    notices.push(`No processor is called "${word}" in LLVM ${releases.join(" or ")}.`);

  // One that needs no feature is the better name for its group.
  return [...groups.values()].map((members) =>
    members.sort(([left], [right]) => left.features.length - right.features.length));
}

/**
 * With several releases, each processor is compared with itself under the
 * oldest. With one, all are compared with the first.
 * @param {string} cpuText
 * @param {string} featureText
 * @param {number[]} releases
 * @param {string[]} notices
 */
function listColumns(cpuText, featureText, releases, notices) {
  const common = splitWords(featureText).map(addSign);
  const picks = readPicks(cpuText);
  const groups = (picks.length ? picks : [{ word: "", features: [] }]).flatMap(({ word, features }) =>
    listGroups({ word, features: [...features, ...common] }, releases, picks.length > 1, notices));
  for (const feature of common.filter((each) => !DATA.targets.some((target) => matters(target, each))))
    notices.push(`The feature "${feature}" changes no answer.`);

  /** @type {Column[]} */
  const columns = [];
  for (const members of groups) {
    const start = releases.length > 1 ? columns.length : 0;
    for (const [index, first] of members[0].entries())
      columns.push({ ...first, members: members.map((member) => member[index]), base: columns[start] });
  }
  return columns;
}

/**
 * The other versions and modes of a processor that is picked alone, with none.
 * @param {Filters} filters
 * @param {Column[]} columns
 */
function listRelatives({ cpu, features }, columns) {
  const picks = readPicks(cpu);
  if (picks.length !== 1 || !findProcessor(picks[0].word) || columns.length !== 1)
    return [];
  const [only] = columns;
  const isFixed = [...picks[0].features, ...splitWords(features).map(addSign)]
    .some((feature) => matters(DATA.targets[only.cpu.target], feature));
  return isFixed ? [] : listSubtargets(only.cpu, only.llvm).filter(({ setting }) => setting !== only.setting);
}
