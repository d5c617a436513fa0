// Makes a page of the book live. The Sphinx extension has marked what to look for.
import site from "site-data"; // see bundle.py

import { mountAudit } from "./audit.js";
import { Cell } from "./cell.js";
import { focusScrollers } from "./dom.js";
import { mountExplorer } from "./explorer.js";
import { Notebook } from "./notebook.js";
import { markLessons, offerContinue } from "./progress.js";
import { Python } from "./python.js";
import { mountRail } from "./rail.js";
import { favourTheHelpPage, quoteTheArticle } from "./search.js";
import { reportOn } from "./status.js";
import * as store from "./store.js";
import { mountWork } from "./work.js";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
site.root = new URL("..", document.currentScript.src).href;
const python = new Python(site);
const notebook = new Notebook(python);
const report = reportOn(python);
const explorers = new Map();
const exercisesOf = (part) => JSON.parse(part.dataset.view).exercises ?? [];

if (all(".live-cell, .live-audit").length) python.start();

/** Bring to life the widgets under `root`, which may be the page or a cell's new output. */
function mountWidgets(root) {
  for (const part of all(".live-explorer", root)) {
    if (explorers.has(part)) continue;
    explorers.set(part, mountExplorer(part, python));
    // An explorer may show the reader's own function. Stored code never runs before they act.
    const recall = () => notebook.recall(exercisesOf(part));
    for (const type of ["pointerdown", "focusin"]) part.addEventListener(type, recall);
  }
  for (const part of all(".live-audit", root)) {
    if (!part.querySelector("form")) mountAudit(part, python, site);
  }
  report();
}

notebook.cells = all(".live-cell").map((root) => new Cell(root, notebook, mountWidgets));
notebook.markStale();
store.changes.addEventListener("replaced", ({ detail: keys }) => {
  for (const cell of notebook.cells) {
    if (!keys || keys.includes(cell.key)) cell.adopt({ evenIfUnsaved: Boolean(keys) });
  }
});
notebook.addEventListener("checked", () => {
  for (const [part, explorer] of explorers) if (part.isConnected && exercisesOf(part).length) explorer.refresh();
});
for (const root of all(".live-work")) mountWork(root, site, notebook.cells);
mountWidgets(document);
markLessons(site);
for (const { dataset } of all(".live-links")) mountRail(site.lessons.find(({ slug }) => slug === dataset.lesson));
for (const link of all(".live-start")) offerContinue(link, site);
// These two are Sphinx's, on its search page.
if (typeof Search !== "undefined") quoteTheArticle(Search);
if (typeof Scorer !== "undefined") favourTheHelpPage(Scorer);

const article = document.querySelector("article");
if (article) new ResizeObserver(() => focusScrollers(article)).observe(article);
