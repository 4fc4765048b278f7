// Shows a site's pages in the viewer, before the site is downloaded.
import { decode } from "../engine/bytes.mjs";
import { findAll, make, saveFile, targetOf } from "../view/dom.mjs";
import { reveal } from "../view/report-view.mjs";
/** @import { OutputFile } from "../inquest.mjs" */

const INDEX = "index.html";

/**
 * What the page holds, without its head: the viewer has the same style sheet.
 * @param {OutputFile} page
 */
function contentOf({ bytes }) {
  const html = decode(bytes);
  const template = make("template");
  // The core escapes all that comes from a file.
  template.innerHTML = html.slice(html.indexOf("<body>"));
  return findAll(".inquest", template.content);
}

/**
 * A link to a page shows it, and a link to a PDF saves it.
 * @param {HTMLElement} container
 * @param {OutputFile[]} site
 * @param {string} [name]
 */
export function previewSite(container, site, name = INDEX) {
  const fileNamed = (/** @type {string} */ wanted) => site.find((file) => file.name === wanted);
  const page = make("div", { tabindex: "-1", class: "preview" });
  page.append(...contentOf(/** @type {OutputFile} */ (fileNamed(name))));
  page.addEventListener("click", (event) => {
    const href = targetOf(event, "a[href]:not([href^='#'])")?.getAttribute("href");
    const { pathname, hash } = new URL(href ?? "", `file:///${name}`);
    const file = href && fileNamed(decodeURIComponent(pathname.slice(1)));
    if (!file) {
      return;
    }
    event.preventDefault();
    if (file.name.endsWith(".html")) {
      const next = previewSite(container, site, file.name);
      next.focus({ preventScroll: true });
      scrollTo(0, 0);
      reveal(next, hash);
    } else {
      saveFile(file.name.replace(/^.*\//, ""), file.bytes);
    }
  });
  for (const part of findAll(".inquest", page)) {
    part.dataset.theme = document.documentElement.dataset.theme ?? "";
  }
  container.replaceChildren(page);
  return page;
}
