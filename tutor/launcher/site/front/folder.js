// Keeps a folder of Python's in the browser's database, file by file, and the same in every tab.
//
// Emscripten's own IDBFS writes a whole folder at a time, so one tab would undo another's work.

const FILES = "files";
// A lock or a half-written draft means nothing outside its own process.
const isKept = (path) => !/\/\.[^/]*(\/|\.lock$|\.tmp$)/.test(path);

const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** `tell` hears when files are `stored`, or are `unsaved`. Play then goes on, in memory. */
export async function keepFolder(FS, folder, name, tell) {
  const onFailure = (error) => tell({ unsaved: String(error) });
  const otherTabs = new BroadcastChannel(name);
  const changed = new Set();
  let database;

  function put({ path, data }) {
    if (data) {
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, data);
    } else if (FS.analyzePath(path).exists) FS.unlink(path);
    changed.delete(path);
  }

  function store() {
    const files = [...changed].map((path) => {
      const { exists, object } = FS.analyzePath(path);
      return { path, data: exists && FS.isFile(object.mode) ? FS.readFile(path) : null };
    });
    changed.clear();
    if (!files.length) return;
    otherTabs.postMessage(files);
    try {
      const transaction = database.transaction(FILES, "readwrite");
      transaction.onabort = () => onFailure(transaction.error);
      transaction.oncomplete = () => tell({ stored: true });
      const shelf = transaction.objectStore(FILES);
      for (const file of files) file.data ? shelf.put(file) : shelf.delete(file.path);
      transaction.commit();
    } catch (error) {
      onFailure(error);
    }
  }

  function note(...paths) {
    const kept = paths.filter((path) => path.startsWith(`${folder}/`) && isKept(path));
    if (kept.length && !changed.size) queueMicrotask(store);
    for (const path of kept) changed.add(path);
  }

  try {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES, { keyPath: "path" });
    database = await answer(opening);
    (await answer(database.transaction(FILES).objectStore(FILES).getAll())).forEach(put);
  } catch (error) {
    onFailure(error);
  }
  otherTabs.onmessage = ({ data }) => data.forEach(put);
  Object.assign(FS.trackingDelegate, {
    onWriteToFile: (path) => note(path),
    onMovePath: note,
    onDeletePath: note,
  });
}
