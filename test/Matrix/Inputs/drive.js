// browser.py runs this in the page. It sees only what a reader sees: the
// document, and none of the page's own functions or data.
/* exported driver */
"use strict";

const driver = (() => {
  /**
   * @param {string} selector
   * @param {ParentNode} within
   */
  const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
  /** @param {string} selector */
  const texts = (selector) => all(selector).map((element) => (element.textContent || "").trim());

  /** The heading of the open answer, and the facts in each of its sections. */
  const readAnswer = () => Object.fromEntries([
    ...texts("#answer > :not(section)").map((text, index) => [["heading", "about", "note"][index], text]),
    ...all("#answer section").map(({ id }) => [id, {
      heading: texts(`#${id} h3`)[0],
      ...Object.fromEntries(texts(`#${id} dt`).map((term, index) => [term, texts(`#${id} dd`)[index]])),
    }]),
  ]);

  /** @param {HTMLElement} cell */
  const readMark = (cell) => (cell.textContent || "").split(" ")[0];

  /**
   * Whether each corner is on the screen, with nothing over it.
   * @param {HTMLElement | undefined} element
   */
  function isSeen(element) {
    if (!element)
      return false;
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return [left + 2, right - 2].every((x) => [top + 2, bottom - 2].every((y) =>
      element.contains(document.elementFromPoint(x, y))));
  }

  /**
   * Those of a cell's row and column.
   * @param {HTMLTableCellElement} cell
   */
  const findLabels = (cell) => [all("th", cell.parentElement || cell)[0], all("#grid thead tr > *")[cell.cellIndex]];

  /**
   * Without the other processors that a column stands for.
   * @param {HTMLElement} label
   */
  const readLabel = (label) =>
    (label.matches("[scope=col]") ? label.children[0] : label).textContent || "";

  /** @param {Element | null} element */
  function describe(element) {
    if (!(element instanceof HTMLTableCellElement))
      return element && `${element.localName} ${element.getAttribute("name") || element.id || element.textContent}`
        .slice(0, 60);
    return findLabels(element).map(readLabel).join("on ");
  }

  return {
    /**
     * Sets controls by their names. `llvm` is a list of releases.
     * @param {Record<string, string | boolean | number[]>} values
     */
    set(values) {
      for (const [name, value] of Object.entries(values))
        if (Array.isArray(value))
          for (const label of all("#releases label"))
            Object.assign(label.children[0], { checked: value.includes(Number(label.textContent)) });
        else
          Object.assign(all(`[name=${name}]`)[0], typeof value === "boolean" ? { checked: value } : { value });
      all("form")[0].dispatchEvent(new Event("input"));
    },

    /**
     * Follows a link to the page that is already open.
     * @param {string} address
     */
    follow: (address) => new Promise((resolve) => {
      addEventListener("hashchange", () => resolve(undefined), { once: true });
      location.hash = address;
    }),

    /** @param {string} selector */
    aimAt(selector) {
      const [element] = all(selector);
      if (!isSeen(element))
        element.scrollIntoView({ block: "center", inline: "end" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    },

    /** Opens each cell in turn. */
    readCells: () => all("#grid tbody tr").map((row) => all("td", row).map((cell) => {
      cell.click();
      return { mark: readMark(cell), label: cell.getAttribute("aria-label"), ...readAnswer() };
    })),

    /** Each row's label, and what a screen reader says of its first cell. */
    readColumn: () => all("#grid tbody tr").map((row) =>
      [row.children[0].textContent, row.children[1].getAttribute("aria-label")]),

    /** Unfolds each intrinsic. */
    async readOverloads() {
      await Promise.all(all("#intrinsics details:not([open])").map((details) => new Promise((resolve) => {
        details.addEventListener("toggle", resolve);
        Object.assign(details, { open: true });
      })));
      return all("#intrinsics dt, #intrinsics dd").map(({ localName, textContent }) =>
        (localName === "dd" ? "  " : "") + textContent);
    },

    /** @param {string[]} parts */
    look(parts) {
      const [open] = all("#grid [aria-selected=true]");
      const [row, column] = open instanceof HTMLTableCellElement ? findLabels(open) : [];
      /** @type {Record<string, () => unknown>} */
      const readers = {
        address: () => location.hash,
        notices: () => texts("#notices li"),
        status: () => all("#status")[0].innerText,
        filters: () => [...new FormData(document.forms[0])].filter(([, value]) => value)
          .map(([name, value]) => value === "on" ? name : `${name}=${value}`).join(" "),
        legend: () => all("#legend li").filter(({ hidden }) => !hidden).map(({ textContent }) => textContent),
        head: () => all("#grid thead tr").map((row) => all("th, td", row).map(readLabel).join(" | ")),
        others: () => all("#grid [scope=col]").map((label) => `${readLabel(label)}: ${label.children[1].textContent}`),
        rows: () => all("#grid tbody tr").map((row) => all("th, td", row).map((cell) =>
          cell.innerText.trim().replace(/\s*\n/g, " / ")).join(" | ")),
        labels: () => texts("#grid tbody th").join(", "),
        coverage: () => texts("#coverage")[0].replace(/\s+/g, " "),
        unfolded: () => texts("#intrinsics [open] > summary").join("; ") || "(none)",
        open: readAnswer,
        selected: () => all("#grid [aria-selected=true]").map(describe).join(),
        focus: () => describe(document.activeElement),
        seen: () => Object.entries({
          cell: open,
          row, column,
          answer: all("#answer h3")[0],
          intrinsics: all("#intrinsics summary")[0],
        }).filter(([, element]) => isSeen(element)).map(([name]) => name).join(" "),
        overflows: () => document.documentElement.scrollWidth > innerWidth,
        intrinsics: () => texts("#intrinsics > p, #intrinsics summary"),
        overloads: this.readOverloads,
        processors: () => all("#processors label").map((label) =>
          (all(":checked", label).length ? "[x] " : "") + (label.textContent || "").trim()),
        meanings: () => texts("#meanings dt").map((term, index) => `${term}: ${texts("#meanings dd")[index]}`),
        images: () => all("img").length,
      };
      return Promise.all(parts.map((part) => readers[part]()));
    },
  };
})();
