// Shows a site's pages in the viewer, before the site is downloaded. Back and Forward work.
import "../../templates/fixed/site.js";
import { decode } from "../engine/bytes.mjs";
import { findAll, make, saveFile, targetOf } from "../view/dom.mjs";
import { followAnchor, reveal } from "../view/links.mjs";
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

export class SitePreview {
  #container;
  /** @type {Map<string, OutputFile>} */
  #files = new Map();
  /** @type {Map<string, HTMLElement>} Kept, with the index's search and order. */
  #pages = new Map();

  /** @param {HTMLElement} container */
  constructor(container) {
    this.#container = container;
    addEventListener("popstate", ({ state }) => {
      if (this.#files.has(state?.sitePage)) {
        this.#show(state.sitePage);
        scrollTo(0, state.scrollY ?? scrollY);
      }
    });
  }

  /** @param {OutputFile[]} site */
  open(site) {
    this.close();
    this.#files = new Map(site.map((file) => [file.name, file]));
    history.replaceState({ sitePage: INDEX }, "");
    this.#show(INDEX);
    document.dispatchEvent(new Event("inquest:index"));
  }

  close() {
    this.#files.clear();
    this.#pages.clear();
  }

  /** @param {string} name */
  #show(name) {
    const page = this.#pages.get(name) ?? this.#makePage(name);
    this.#pages.set(name, page);
    if (!page.isConnected) {
      this.#container.replaceChildren(page);
    }
    return page;
  }

  /** @param {string} name */
  #makePage(name) {
    const parts = contentOf(/** @type {OutputFile} */ (this.#files.get(name)));
    parts.forEach((part) => (part.dataset.theme = document.documentElement.dataset.theme ?? ""));
    const page = make("div", { tabindex: "-1", class: "preview" }, ...parts);
    page.addEventListener("click", (event) => {
      const href = targetOf(event, "a[href]")?.getAttribute("href");
      if (href?.startsWith("#")) {
        followAnchor(page, href, event);
      } else if (href) {
        this.#follow(new URL(href, `file:///${name}`), event);
      }
    });
    return page;
  }

  /**
   * A link to a page shows it, and a link to a PDF saves it.
   * @param {URL} url
   * @param {Event} event
   */
  #follow({ pathname, hash }, event) {
    const file = this.#files.get(decodeURIComponent(pathname.slice(1)));
    if (!file) {
      return;
    }
    event.preventDefault();
    if (!file.name.endsWith(".html")) {
      saveFile(file.name.replace(/^.*\//, ""), file.bytes);
      return;
    }
    history.replaceState({ ...history.state, scrollY }, "");
    history.pushState({ sitePage: file.name }, "");
    const page = this.#show(file.name);
    page.focus({ preventScroll: true });
    scrollTo(0, 0);
    reveal(page, hash);
  }
}
