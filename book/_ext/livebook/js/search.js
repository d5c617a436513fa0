// Sphinx cuts its excerpts from all of <main>, which opens with a contents list for print only.

const UNQUOTED = ".headerlink, script, style, noscript, details, .cell_output, .live-explorer, .live-links, .live-title, .live-claims";

/** Make the search page quote only what a reader sees on opening a page: never a solution. */
export function quoteTheArticle(search) {
  search.htmlToText = (html, anchor) => {
    const article = new DOMParser().parseFromString(html, "text/html").querySelector("article");
    for (const part of article?.querySelectorAll(UNQUOTED) ?? []) part.remove();
    const section = anchor && article?.querySelector(`#${CSS.escape(anchor.slice(1))}`);
    return ((section || article)?.textContent ?? "").replace(/\s+/g, " ").trim();
  };
}

const HELP_PAGE = "book/reference/troubleshooting";
const HEAD_START = 11; // Sphinx gives 5 for a word in the text, and 15 for one in any heading

/** Someone who searches this book most often has a symptom, so the page of symptoms comes first. */
export function favourTheHelpPage(scorer) {
  scorer.score = ([page, , , , score]) => score + (page === HELP_PAGE ? HEAD_START : 0);
}
