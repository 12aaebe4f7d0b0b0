// The first script of the page. It shows the lesson, starts Python and JupyterLite side by side,
// and steps aside once the cards are live.

const SITE = new URL("..", import.meta.url);
const LAST_LESSON = `klondike-tutor ${SITE} lesson`;
const FREE_PLAY = "free-play.ipynb";
/** Each step's share of the bar. The rest is Python's bytes. */
const STEPS = { runtime: 0.1, tutor: 0.2, lab: 0.15 };
const BYTES = 0.5;

const cover = document.getElementById("kt-arrival");
const course = JSON.parse(cover.dataset.course);
const status = cover.querySelector("[role=status]");
let done = 0;

function advance(share) {
  done = Math.min(done + share, 0.99);
  const bar = cover.querySelector("progress");
  if (cover.dataset.failed || done < bar.value + 0.03) return;
  bar.value = done;
  status.textContent = `Getting the cards ready… ${Math.round(100 * done)}%`;
}

function fail(cause) {
  console.error(cause);
  cover.dataset.failed = true;
  status.textContent = "The cards could not be loaded. Check your connection, and reload the page.";
}

function missing() {
  cover.dataset.failed = true;
  status.textContent = "";
  const home = Object.assign(document.createElement("a"), { href: SITE });
  home.textContent = "Go to the course.";
  const words = document.createElement("p");
  words.append("This address names a lesson that the course does not have. ", home);
  cover.querySelector("article").replaceChildren(words);
}

function warnUnsaved(cause) {
  console.warn(cause);
  if (document.getElementById("kt-unsaved")) return;
  const note = Object.assign(document.createElement("div"), { id: "kt-unsaved", role: "alert" });
  const close = Object.assign(document.createElement("button"), { textContent: "OK" });
  close.onclick = () => (note.hidden = true);
  note.append("This browser is not storing your progress. Download it before you leave.", close);
  document.body.append(note);
}

/** A link to a game is taken out of the address, so that a reload does not deal it again. */
function takeLink() {
  const link = location.hash.slice(1);
  if (!/^(?!cell-id=)[^=]+=/.test(link)) return "";
  history.replaceState(null, "", `?path=${FREE_PLAY}`);
  return link;
}

/** A newcomer gets the first lesson. For anyone else the tutor knows where to go on. */
function lessonExpected() {
  const last = localStorage.getItem(LAST_LESSON);
  const named = new URLSearchParams(location.search).get("path");
  if (!named && !last) history.replaceState(null, "", `?path=${course.lessons[0]}`);
  return named ?? last ?? course.lessons[0];
}

/** Gives a function that says where the reader has scrolled to, if they have. */
async function showPreview(path) {
  if (!course.lessons.includes(path)) return null;
  const [main, article] = cover.querySelectorAll("main, article");
  article.innerHTML = await (await fetch(new URL(`previews/${path}.html`, SITE))).text();
  for (const link of article.querySelectorAll("a[href$='.ipynb']")) {
    link.href = `?path=${link.getAttribute("href")}`;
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

/** The link goes to Python as the worker's name. It is only ever read as a game. */
function startPython(link = "") {
  const script = new URL(`python/${crossOriginIsolated ? "coincident" : "comlink"}.js`, SITE);
  const worker = new Worker(script, { type: "module", name: link });
  worker.addEventListener("error", fail);
  worker.addEventListener("message", ({ data: { klondike: news } }) => {
    if (news?.bytes) advance((BYTES * news.bytes) / course.pythonBytes);
    if (news?.step) advance(STEPS[news.step]);
    if (news?.failed) fail(news.failed);
    if (news?.unsaved) warnUnsaved(news.unsaved);
    if (news?.complete) keepOffline();
  });
  return worker;
}

async function arrive() {
  const link = takeLink();
  const placeRead = await showPreview(lessonExpected()).catch(console.warn);
  const first = startPython(link);
  const spare = [first];
  // For extension/static/site.js.
  window.klondikeSite = {
    takeWorker() {
      const worker = spare.pop() ?? startPython();
      if (worker !== first) worker.postMessage({ klondike: "shown" });
      return worker;
    },
    missing,
    labStarted: () => advance(STEPS.lab),
    opened: (path) => course.lessons.includes(path) && localStorage.setItem(LAST_LESSON, path),
    /** Gives the place that the reader had got to. */
    stepAside() {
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
