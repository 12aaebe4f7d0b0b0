// The service worker. It keeps one whole build, so that the site works with no network.
// The build puts `const BUILD = { id, files }` in front of this.

/* global BUILD */

const PREFIX = `klondike-tutor ${self.registration.scope} `;
const CACHE = PREFIX + BUILD.id;

async function keepBuild() {
  const cache = await caches.open(CACHE);
  await cache.addAll(BUILD.files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function dropOtherBuilds() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request) {
  const { origin, pathname } = new URL(request.url);
  const file = origin + pathname.replace(/\/$/, "/index.html");
  const kept = await caches.match(file, { cacheName: CACHE });
  // A browser will not open a page from a response that a server once redirected.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

self.addEventListener("install", (event) => event.waitUntil(keepBuild()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
// A new build waits for a page to open, so that no lesson under way gets files of two builds.
self.addEventListener("message", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
