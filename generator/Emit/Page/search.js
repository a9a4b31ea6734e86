// What the words in the search box mean, for rows and for intrinsics.
/* global DATA, ROWS, findMeaning, listNativeInstructions, splitWords, unique */
/* exported readSearch */

/**
 * A row, or an overload of an intrinsic. Only the latter has a name and a title.
 * @typedef {{op: string, type: string, storage: string, name?: string, texts?: string[],
 *   listInstructions: () => string[]}} Subject
 *
 * Terms of one group are alternatives. `means` tells the reader how a word was taken.
 * @typedef {{group: string, fits: (subject: Subject) => boolean, means?: string}} Term
 */

/** What ISAs and languages call the operations that IR names otherwise. */
const SYNONYMS = new Map([
  ...["cas", "cmpswap"].map((word) => /** @type {const} */ ([word, "cmpxchg"])),
  ...["exch", "exchange", "swap"].map((word) => /** @type {const} */ ([word, "xchg"])),
]);

/** @type {[word: RegExp, mangling: RegExp, means: string][]} */
const TYPE_CLASSES = [
  [/^(floats?|floating|fp)$/, /^(v\d+)?b?f/, "every floating-point type"],
  [/^int(eger)?s?$/, /^(v\d+)?i/, "every integer type"],
  [/^(packed|pk|vectors?)$/, /^v/, "every vector type"],
  [/^pointers?$/, /^(v\d+)?p/, "every pointer type"],
];

/**
 * From PTX's and CUDA's names of types to LLVM's, applied in turn.
 * @type {[RegExp, string][]}
 */
const RESPELLINGS = [
  [/^(.+)x(\d+)$/, "v$2$1"],
  [/^(half|float|bfloat16)([248])$/, "v$2$1"],
  [/bfloat16$/, "bf16"],
  [/^(v\d+)?(?:fp|float)(\d+)$/, "$1f$2"],
  [/^(?:[usb]|u?int)(\d+)(_t)?$/, "i$1"],
];

/** @param {string} text */
const splitParts = (text) => text.toLowerCase().split(/[._: ]+/).filter(Boolean);

/**
 * Whether the word is in the instruction, perhaps without some qualifiers, as
 * `atom.add` is in `atom.acquire.sys.add.u32`.
 * @param {string} word
 * @param {string} instruction
 */
function isInInstruction(word, instruction) {
  const parts = splitParts(instruction);
  let next = 0;
  return instruction.includes(word) || splitParts(word).every((part) => (next = parts.indexOf(part, next) + 1));
}

/** @type {(Subject & {intrinsic: Intrinsic, overload: Overload})[]} */
const OVERLOADS = DATA.intrinsics.flatMap((intrinsic) => intrinsic.overloads.map((overload) => ({
  intrinsic, overload,
  op: intrinsic.op, type: overload.type, storage: overload.storage, name: intrinsic.name,
  texts: [overload.name, intrinsic.title].map((text) => text.toLowerCase()),
  listInstructions: () => overload.support.map(([, instruction]) => instruction),
})));

/** @param {{op: string, type: string, storage: string}} subject */
const getKey = ({ op, type, storage }) => [op, type, storage].join();

/**
 * A row fits if its instruction does, or an intrinsic that does its work.
 * @param {string} word
 * @returns {Term}
 */
function readName(word) {
  /** @type {Map<string, boolean>} */
  const known = new Map();
  /** @param {string} text */
  const isIn = (text) => known.has(text) ? known.get(text) : known.set(text, isInInstruction(word, text)).get(text);
  /** @param {Subject} subject */
  const mentions = ({ texts = [], listInstructions }) =>
    texts.some((text) => text.includes(word)) || listInstructions().some(isIn);
  const done = new Set(OVERLOADS.filter(mentions).map(getKey));
  return {
    group: /[._]/.test(word) ? "op" : `word ${word}`,
    fits: (subject) => (!subject.name && done.has(getKey(subject))) || mentions(subject),
  };
}

/**
 * @param {string} word
 * @returns {Term | undefined}
 */
function readType(word) {
  const kind = TYPE_CLASSES.find(([words]) => words.test(word));
  if (kind)
    return { group: "type", fits: ({ type }) => kind[1].test(type), means: kind[2] };
  const meant = findMeaning("type", RESPELLINGS.reduce((text, [from, to]) => text.replace(from, to), word));
  return meant === undefined ? undefined : {
    group: "type",
    fits: ({ type, name = "" }) => type === meant || splitParts(name).includes(word),
    means: meant === word ? "" : meant,
  };
}

/**
 * @param {string} word
 * @returns {Term}
 */
function readTerm(word) {
  // As in atomicAdd.
  const bare = word.replace(/^atomic_?(?=[a-z]{2})/, "");
  const synonym = SYNONYMS.get(bare);
  if (synonym)
    return { group: "op", fits: ({ op }) => op === synonym, means: synonym };
  const type = readType(word);
  if (type)
    return type;
  /** @param {Subject} subject */
  const isNamed = ({ texts = [] }) => texts.some((text) => text.includes(word));
  if (ROWS.some(({ op }) => op.includes(bare)))
    return { group: "op", fits: (subject) => subject.op.includes(bare) || isNamed(subject) };
  if (ROWS.some(({ storage }) => storage.startsWith(word)))
    return { group: "storage", fits: (subject) => subject.storage.startsWith(word) || isNamed(subject) };
  return readName(word);
}

/**
 * `add, sub f32 f64` finds either operation on either type.
 * @param {string} text
 */
function readSearch(text) {
  const words = unique(splitWords(text.replace(/<\s*(\d+)\s*x\s*(\w+)\s*>/gi, "v$1$2")
    .replace(/compare[-_ ]?(and[-_ ])?(swap|exchange)/gi, "cas")));
  const terms = words.map(readTerm);
  const groups = unique(terms.map(({ group }) => group)).map((name) => terms.filter(({ group }) => group === name));
  /** @param {Subject} subject */
  const fits = (subject) => groups.every((group) => group.some((term) => term.fits(subject)));
  return {
    /** @param {Row} row */
    fitsRow: (row) => fits({ ...row, listInstructions: () => listNativeInstructions(row) }),
    overloads: OVERLOADS.filter(fits),
    meanings: terms.flatMap(({ means }, index) => means ? [`"${words[index]}" finds ${means}.`] : []),
  };
}
