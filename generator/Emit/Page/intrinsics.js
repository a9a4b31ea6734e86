// The list of intrinsics, with every processor on which each overload works.
/* global DATA, byId, count, make, splitWords, unique, unpack */
/* exported FOLDS, showIntrinsics */

/** With no more than these, the list is shown unfolded. */
const FEW_INTRINSICS = 3;

const VARIANT_SETS = unpack(DATA.variantLists).map((list) => new Set(list));

/**
 * By name, whether the reader has unfolded an intrinsic or folded it.
 * @type {Map<string, boolean>}
 */
const FOLDS = new Map();

/**
 * @param {Overload} overload
 * @param {Subtarget} subtarget
 */
const findSupport = (overload, { setting }) =>
  overload.support.filter(([, , , variants]) => VARIANT_SETS[variants].has(setting.variant));

/** @param {Support} support */
const describeSupport = ([, instruction, onlyIf]) => instruction + (onlyIf && ` if the result is ${onlyIf}`);

/**
 * Names each processor once if it can: a feature is named only where it is
 * needed, and a version then stands for the later ones too.
 * @param {Subtarget[]} working
 * @param {Subtarget[]} all
 */
function nameProcessors(working, all) {
  return DATA.processors.flatMap((cpu) => {
    const [own, yes] = [all, working].map((list) => list.filter((each) => each.cpu === cpu));
    if (own.length > 1 && yes.length === own.length)
      return [yes[0].label];
    const isFromSomeVersion = own.length > 1 && yes.length && yes[0].setting.version
      && own.slice(-yes.length).every((each) => yes.includes(each));
    return isFromSomeVersion ? [`${cpu.name} from ${yes[0].features.join()}`] : yes.map(({ label }) => label);
  });
}

/**
 * Lines of text for each name of an overload, which may vary by release.
 * @param {Overload} overload
 * @param {View} view
 */
function describeOverload(overload, { columns, relatives, filters: { releases } }) {
  /** @type {{name: string, instruction: string, where: string, releases: number[]}[]} */
  const lines = [];
  for (const llvm of releases) {
    const all = [...columns.flatMap(({ members }) => members), ...relatives].filter((each) => each.llvm === llvm)
      .sort((left, right) => left.setting.version - right.setting.version
        || left.features.length - right.features.length);
    for (const support of overload.support) {
      const working = all.filter((each) => findSupport(overload, each).includes(support));
      const [name, instruction] = [overload.name.slice(0, support[0]), describeSupport(support)];
      const where = unique(nameProcessors(working, all)).join(", ");
      const same = lines.find((line) => line.name === name && line.instruction === instruction && line.where === where);
      if (same)
        same.releases.push(llvm);
      else if (where)
        lines.push({ name, instruction, where, releases: [llvm] });
    }
  }
  return lines;
}

/**
 * @param {Overload[]} overloads
 * @param {View} view
 */
function makeOverloadList(overloads, view) {
  const lines = overloads.flatMap((overload) => describeOverload(overload, view));
  return make("dl", {}, ...unique(lines.map(({ name }) => name)).flatMap((name) => [
    make("dt", {}, name),
    ...lines.filter((line) => line.name === name).map(({ instruction, where, releases }) =>
      make("dd", {}, make("code", {}, instruction),
        view.filters.releases.length > 1 ? ` in LLVM ${releases.join(", ")}` : "", ` on ${where}`)),
  ]));
}

/**
 * Returns how many it shows.
 * @param {View} view
 * @param {() => void} folded Called when FOLDS changes.
 */
function showIntrinsics(view, folded) {
  const { columns, relatives, filters } = view;
  /** @type {Map<Intrinsic, Overload[]>} */
  const found = new Map();
  for (const { intrinsic, overload } of view.overloads) {
    /** @param {Subtarget} column */
    const read = (column) => findSupport(overload, column).map((support) => support.slice(0, 3)).join();
    if (filters.differ ? columns.some((column) => column.base && read(column.base) !== read(column))
      : [...columns, ...relatives].some(read))
      found.set(intrinsic, [...found.get(intrinsic) || [], overload]);
  }

  const list = byId("intrinsics");
  const sorted = [...found].sort(([left], [right]) => left.name < right.name ? -1 : 1);
  const variants = DATA.processors.flatMap(({ settings }) => settings)
    .filter(({ llvm }) => filters.releases.includes(llvm)).map(({ variant }) => variant);
  const isInRelease = VARIANT_SETS.map((set) => variants.some((variant) => set.has(variant)));
  const total = DATA.intrinsics.filter(({ overloads }) =>
    overloads.some(({ support }) => support.some(([, , , index]) => isInRelease[index])));
  list.replaceChildren(
    make("p", {}, `The filters leave ${found.size} of ${count(total.length, "intrinsic")}.`,
      !found.size && view.overloads.length && columns.length && !filters.differ
        ? " None that fits the search works on these processors." : ""),
    ...sorted.map(([{ name, title }, overloads]) => {
      const summary = make("summary", {}, `${name}: ${title}`);
      const isNamed = splitWords(filters.op).some((word) => word.includes(".") && `.${name}`.endsWith(`.${word}`));
      const open = FOLDS.has(name) ? FOLDS.get(name) : found.size <= FEW_INTRINSICS || isNamed;
      const details = make("details", { open }, summary);
      // Naming the processors of all at once would make typing slow.
      const fill = () => details.open && details.children.length === 1
        && details.append(makeOverloadList(overloads, view));
      details.addEventListener("toggle", fill);
      // A key causes a click too. It comes just before the change.
      summary.addEventListener("click", () => {
        FOLDS.set(name, !details.open);
        folded();
      });
      fill();
      return details;
    }));
  return found.size;
}
