// This browser's push subscription. It belongs to one account, and ends when that signs out.
import { quietly } from "./draft-store.js";
import { postForm } from "./requests.js";

const OWNER = "push-for";
const TOLD = "push-told";
const user = document.body.dataset.user;

export const canPush = "serviceWorker" in navigator && "PushManager" in window;
export const isOn = () => Boolean(user) && quietly(() => localStorage.getItem(OWNER)) === user;

async function subscription() {
  return (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
}

// Returns why not, if the site would not take it.
export async function tellSite(more = {}) {
  const response = await postForm("/notices/device/", { endpoint: (await subscription())?.endpoint ?? "", ...more });
  if (response?.status === 422) return (await response.json()).refusal;
  return response?.ok ? "" : "The site could not be reached";
}

export async function turnOn(applicationServerKey) {
  await navigator.serviceWorker.register("/worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  await (await subscription())?.unsubscribe(); // it may have been made with another key
  await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  const refusal = await tellSite();
  if (refusal) throw new Error(refusal);
  localStorage.setItem(OWNER, user);
}

export async function turnOff() {
  localStorage.removeItem(OWNER);
  await (await subscription())?.unsubscribe();
  const shown = await (await navigator.serviceWorker.getRegistration())?.getNotifications();
  for (const notification of shown ?? []) notification.close();
  if (user) await tellSite();
}

// A browser can change its address, and a new password changes the session that the site knows it by.
export function keepPushTrue() {
  if (!canPush) return;
  if (!isOn()) return turnOff();
  if (sessionStorage.getItem(TOLD)) return;
  sessionStorage.setItem(TOLD, "yes");
  tellSite();
}
