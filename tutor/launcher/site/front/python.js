// Starts Python in the kernel's worker as soon as the page opens, while JupyterLite still loads.
// The kernel takes this module for Pyodide's own, and finds everything in place.

import { loadPyodide as loadRuntime } from "./pyodide.js";
import { keepFolder } from "./folder.js";
import { causeOf, fetchNeeded } from "./loading.js";

const HERE = new URL(".", import.meta.url);
const SITE = new URL("..", HERE).href;
const HOME = "/home/pyodide";
const PACKAGES = "/packages";

const tell = (news) => self.postMessage({ klondike: news });

const cardsShown = new Promise((resolve) => {
  self.addEventListener("message", ({ data }) => data?.klondike === "shown" && resolve());
});

// Pyodide does its own fetching, so this is the one place from which to see the bytes arrive.
const plainFetch = self.fetch.bind(self);
self.fetch = async (address, options) => {
  // Pyodide would wait for ever for a file of its own that it could not get.
  const response = await (String(address).startsWith(HERE)
    ? fetchNeeded(plainFetch, address, options).catch(fail)
    : plainFetch(address, options));
  const counter = new WritableStream({ write: ({ length }) => tell({ bytes: length }) });
  response.clone().body?.pipeTo(counter).catch(console.warn);
  return response;
};

function fail(error) {
  tell({ failed: causeOf(error) });
  throw error;
}

async function download(name) {
  const response = await fetch(new URL(name, HERE));
  return new Uint8Array(await response.arrayBuffer());
}

/** Fetch an archive `after` something else, or at once if Python imports `module` sooner. */
function late(pyodide, kernel, { name, module, after }) {
  let unpacked = false;
  const unpack = (archive) => {
    if (!unpacked) pyodide.unpackArchive(archive, "zip", { extractDir: PACKAGES });
    unpacked = true;
  };
  kernel.fetch_on_import(module, () => {
    if (unpacked) return;
    const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
    request.open("GET", new URL(name, HERE), false);
    request.send();
    if (request.status !== 200) throw new Error(`${name}: ${request.status}`);
    unpack(request.response);
  });
  return after.then(async () => unpacked || unpack(await download(name))).catch(console.warn);
}

/** A table shows without NumPy, and thinks without the reader of questions. */
function fetchTheRest(pyodide, kernel) {
  const numpy = late(pyodide, kernel, { name: "later.zip", module: "numpy", after: cardsShown });
  kernel.think_after(numpy);
  const module = "tutor.coach.questions.reading.encoder";
  const reader = late(pyodide, kernel, { name: "reader.zip", module, after: numpy });
  reader.then(() => tell({ complete: true }));
}

async function start() {
  const [pyodide, libraries, tutor] = await Promise.all([
    loadRuntime({
      indexURL: HERE.href,
      stdLibURL: new URL("stdlib.zip", HERE).href,
      env: {
        HOME,
        PYTHONPATH: `${PACKAGES}:/libraries.zip`,
        KLONDIKE_TUTOR_HOME: `${HOME}/klondike-tutor`,
        KLONDIKE_TUTOR_SITE: SITE,
      },
    }),
    ...["libraries.zip", "tutor.zip"].map(download),
  ]);
  tell({ step: "runtime" });
  pyodide.FS.writeFile("/libraries.zip", libraries);
  pyodide.unpackArchive(tutor, "zip", { extractDir: PACKAGES });
  await keepFolder(pyodide.FS, HOME, `klondike-tutor ${SITE}`, tell);
  pyodide.runPython("__import__('importlib').invalidate_caches()");
  const kernel = pyodide.pyimport("tutor.launcher.site.kernel");
  kernel.start();
  kernel.follow_course(`${PACKAGES}/course`);
  fetchTheRest(pyodide, kernel);
  self.addEventListener("message", ({ data }) => {
    if (data?.klondike === "download") tell({ progress: kernel.progress_text() });
  });
  tell({ step: "tutor" });
  return pyodide;
}

const started = start().catch(fail);

export const loadPyodide = () => started;
