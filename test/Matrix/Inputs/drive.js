// Appended to the page by browse.py. Works the form and the cells as a reader
// would, and leaves what the page then showed as the document's only content.
"use strict";

/** @typedef {Record<string, string | boolean>} Step Values by field name. */

/** @param {Step[]} steps */
function drive(steps) {
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  /** @param {string} selector */
  const texts = (selector) => all(selector).map((element) => element.textContent);

  const readAnswer = () => ({
    heading: texts("#answer h2")[0],
    ...Object.fromEntries(texts("#answer dt").map((term, index) => [term, texts("#answer dd")[index]])),
  });

  const views = steps.map((step) => {
    for (const [name, value] of Object.entries(step))
      Object.assign(all(`[name=${name}]`)[0], typeof value === "boolean" ? { checked: value } : { value });
    if (Object.keys(step).length)
      all("form")[0].dispatchEvent(new Event("input"));
    return {
      address: location.hash,
      message: all("#grid table").length ? "" : texts("#grid")[0],
      columns: texts("#grid thead th"),
      open: readAnswer(),
      cells: all("#grid button").map((button) => {
        button.click();
        return { mark: button.textContent, ...readAnswer() };
      }),
      intrinsics: texts("#intrinsics summary"),
      overloads: texts("#intrinsics td"),
      images: all("img").length,
    };
  });
  document.documentElement.textContent = encodeURIComponent(JSON.stringify(views));
}

drive(JSON.parse(document.querySelectorAll("#steps")[0].textContent || ""));
