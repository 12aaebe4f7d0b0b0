// The service worker. It keeps a whole build, so that the site works with no network.
// The build puts `const BUILD = { id, files }` in front of this.
//
// Files come from the oldest build kept, and older builds are dropped only as a page opens. So a
// lesson under way keeps its build, and no page waits for one worker to give way to another.

/* global BUILD */

const PREFIX = `klondike-tutor ${self.registration.scope} `;

async function keepBuild() {
  const cache = await caches.open(`${PREFIX}${BUILD.id} ${Date.now()}`);
  await cache.addAll(BUILD.files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function dropOlderBuilds() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  // A cache is filled all at once, so one file shows that it is whole.
  const whole = await Promise.all(
    names.map((cacheName) => caches.match("index.html", { cacheName })),
  );
  const older = names.slice(0, Math.max(whole.findLastIndex(Boolean), 0));
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function respond(request) {
  if (request.mode === "navigate") await dropOlderBuilds();
  const { origin, pathname } = new URL(request.url);
  const kept = await caches.match(origin + pathname.replace(/\/$/, "/index.html"));
  // A browser will not open a page from a response that a server once redirected.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

self.addEventListener("install", (event) => event.waitUntil(keepBuild()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
