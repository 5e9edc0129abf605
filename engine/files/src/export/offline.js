// Keeps a copy of the game in the browser, so that it plays with no network. The server is always asked first.
const PREFIX = `roguewright ${self.registration.scope} `;
const CACHE = `${PREFIX}{version}`;
const FILES = {files};

self.addEventListener("install", (event) => {
  const urls = FILES.map((file) => file.split("/").map(encodeURIComponent).join("/"));
  const requests = urls.map((url) => new Request(url, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const isOutdated = (name) => name.startsWith(PREFIX) && name !== CACHE;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOutdated).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const file = event.request.mode === "navigate" ? "index.html" : event.request;
  const copy = async () => (await caches.match(file, { cacheName: CACHE, ignoreVary: true })) ?? Response.error();
  event.respondWith(fetch(event.request).catch(copy));
});
