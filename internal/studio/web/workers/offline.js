// The service worker, which keeps the whole site so that it works with no network.
// mote-site puts the manifest before this script. A new site has a new version, and so replaces the old whole.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites on the same host share the caches.
const cachePrefix = `mote ${worker.registration.scope} `;
const cacheName = cachePrefix + manifest.version;

async function install() {
  const cache = await caches.open(cacheName);
  await Promise.all(manifest.files.map(async name => {
    // Asking the host whether a file has changed saves downloading the engine twice.
    const response = await fetch(name, { cache: 'no-cache' });
    if (!response.ok) throw new Error(`${name}: status ${response.status}`);
    // Many hosts redirect index.html, and a browser refuses a page that was kept as a redirection.
    await cache.put(name, new Response(response.body, { headers: response.headers }));
  }));
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(cachePrefix) && name !== cacheName) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const url = new URL(request.url);
  if (url.pathname.endsWith('/')) url.pathname += 'index.html';
  return await caches.match(url, { cacheName, ignoreSearch: true, ignoreVary: true }) ?? fetch(request);
}

worker.addEventListener('install', event => event.waitUntil(install()));
worker.addEventListener('activate', event => event.waitUntil(activate()));
worker.addEventListener('fetch', event => {
  if (event.request.method === 'GET') event.respondWith(respond(event.request));
});
