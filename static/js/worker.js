// The service worker. A push carries nothing, so it asks the site what is new for whoever is signed in here.
// It keeps no pages: an old one could show a secret to the next person to use this device.
const OFFLINE = `<!DOCTYPE html><meta name="viewport" content="width=device-width"><meta name="color-scheme"
  content="dark light"><title>Offline</title><h1>The site cannot be reached</h1><p>Your drafts are kept.
  <a href="/">Try again</a>`;

async function announce() {
  const answer = await fetch("/notices/device/").then((response) => response.json()).catch(() => null);
  const nothing = { title: "Space Wars", text: "Open the site to see what is new.", url: "/" };
  for (const { title, text, url } of answer?.notices.length ? answer.notices : [nothing]) {
    await self.registration.showNotification(title, { body: text, tag: title, icon: answer?.icon, data: url });
  }
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("push", (event) => event.waitUntil(announce()));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.notification.data));
});
// Only for the page at which the app opens.
self.addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate" || new URL(event.request.url).pathname !== "/") return;
  const offline = () => new Response(OFFLINE, { headers: { "Content-Type": "text/html" } });
  event.respondWith(fetch(event.request).catch(offline));
});
