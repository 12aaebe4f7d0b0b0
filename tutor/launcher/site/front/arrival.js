// The first script of the page. It shows the lesson, starts Python and JupyterLite side by side,
// and steps aside once the cards are live.

import { causeOf, fetchLessonsAsJson } from "../python/loading.js";
import { Keeping, storedValue } from "./keeping.js";

const SITE = new URL("..", import.meta.url);
/** Each step's share of the bar. The rest is Python's bytes. */
const STEPS = { runtime: 0.1, tutor: 0.2, lab: 0.15 };
const BYTES = 0.5;

const cover = document.getElementById("kt-arrival");
const course = JSON.parse(cover.dataset.course);
const status = cover.querySelector("[role=status]");
const lastLesson = storedValue("localStorage", `klondike-tutor ${SITE} lesson`);
const storedLink = storedValue("sessionStorage", `klondike-tutor ${SITE} link`);
const keeping = new Keeping(SITE);
let link = storedLink.get();
let done = 0;

const addressOf = (path) => `?${new URLSearchParams({ path })}`;

function advance(share) {
  done = Math.min(done + share, 0.99);
  const bar = cover.querySelector("progress");
  if (cover.dataset.failed || done < bar.value + 0.03) return;
  bar.value = done;
  status.textContent = `Getting the cards ready… ${Math.round(100 * done)}%`;
}

/** The first cause is the real one, and any others follow from it. */
function showFailure(words) {
  if (!cover.dataset.failed) status.textContent = words;
  cover.dataset.failed = true;
}

function fail(error) {
  console.error(error);
  showFailure(causeOf(error));
}

function missing() {
  if (cover.dataset.failed) return;
  cover.dataset.failed = true;
  status.textContent = "";
  const home = Object.assign(document.createElement("a"), { href: SITE });
  home.textContent = "Go to the course.";
  const words = document.createElement("p");
  words.append("This address names a lesson that the course does not have. ", home);
  cover.querySelector("article").replaceChildren(words);
}

/** A link to a game leaves the address, so that a later reload does not deal it again. */
function takeLink() {
  const found = location.hash.slice(1);
  if (!course.links || !/^(?!cell-id=)[^=]+=/.test(found)) return false;
  storedLink.set((link = found));
  history.replaceState(null, "", addressOf(course.links));
  return true;
}

/** The address has been changed in the open page. */
async function followLink(event) {
  if (!takeLink()) return;
  event.stopImmediatePropagation();
  // While JupyterLab is still starting there is no `open`, and it goes by the address.
  await window.klondikeSite.open?.(course.links);
  window.dispatchEvent(new Event("klondike-link"));
}

/** A newcomer gets the first lesson. For anyone else the tutor knows where to go on. */
function lessonExpected() {
  const last = lastLesson.get();
  const named = new URLSearchParams(location.search).get("path");
  if (!named && !last) history.replaceState(null, "", addressOf(course.lessons[0]));
  return named ?? last ?? course.lessons[0];
}

/** Gives a function that says where the reader has scrolled to, if they have. */
async function showPreview(path) {
  if (!course.lessons.includes(path)) return null;
  const [main, article] = cover.querySelectorAll("main, article");
  article.innerHTML = await (await fetch(new URL(`previews/${path}.html`, SITE))).text();
  for (const anchor of article.querySelectorAll("a[href$='.ipynb']")) {
    anchor.href = `?path=${anchor.getAttribute("href")}`;
  }
  await article.querySelector("img")?.decode();
  const sections = [...article.children];
  const below = (node) => node.getBoundingClientRect().top - main.getBoundingClientRect().top;
  const before = history.state?.klondike;
  const left = sections.find(({ dataset }) => dataset.cell === before?.cell);
  const start = (main.scrollTop = left ? below(left) - (before.top ?? 0) : 0);
  return () => {
    const section = sections.findLast((each) => below(each) < 0);
    const moved = section && Math.abs(main.scrollTop - start) > 40;
    return moved && { path, cell: section.dataset.cell, top: below(section) };
  };
}

/** This fetches the whole site, so it waits until the tutor has all that it needs to think. */
function keepOffline() {
  navigator.serviceWorker?.register(new URL("klondike-offline.js", SITE)).catch(console.warn);
}

function startPython() {
  const script = new URL(`python/${crossOriginIsolated ? "coincident" : "comlink"}.js`, SITE);
  const worker = new Worker(script, { type: "module" });
  worker.addEventListener("error", fail);
  worker.addEventListener("message", ({ data: { klondike: news } }) => {
    if (news?.bytes) advance((BYTES * news.bytes) / course.pythonBytes);
    if (news?.step) advance(STEPS[news.step]);
    if (news?.failed) showFailure(news.failed);
    if (news) keeping.hear(news, worker);
    if (news?.complete) keepOffline();
  });
  return worker;
}

async function arrive() {
  const lessons = course.lessons.map((file) => new URL(`files/${file}`, SITE).href);
  fetchLessonsAsJson(lessons, fail);
  takeLink();
  // Before JupyterLab, which would take the link for the name of a heading.
  window.addEventListener("popstate", followLink, { capture: true });
  const placeRead = await showPreview(lessonExpected()).catch(console.warn);
  const first = startPython();
  const spare = [first];
  // For extension/static/site.js, and for the tables.
  window.klondikeSite = {
    takeWorker() {
      const worker = spare.pop() ?? startPython();
      if (worker !== first) worker.postMessage({ klondike: "shown" });
      return worker;
    },
    missing,
    keeping,
    links: {
      waiting: () => link,
      opened() {
        link = null;
        storedLink.clear();
      },
    },
    labStarted: () => advance(STEPS.lab),
    opened: (path) => course.lessons.includes(path) && lastLesson.set(path),
    /** Gives the place that the reader had got to. */
    stepAside() {
      if (cover.dataset.failed) return null;
      const place = placeRead?.();
      cover.remove();
      // Only now, so that fetching the rest of Python does not hold up the first table.
      first.postMessage({ klondike: "shown" });
      return place;
    },
  };
  await import("../config-utils.js");
}

await arrive().catch(fail);
