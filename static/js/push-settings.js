// The card on which push is turned on, and the app installed.
import { canPush, isOn, tellSite, turnOff, turnOn } from "./push.js";

const card = document.getElementById("push");
const status = card.querySelector("[role=status]");
const install = card.querySelector("[data-install]");
const DEEDS = {
  on: () => turnOn(card.dataset.key),
  off: turnOff,
  test: async () => (await tellSite({ test: "" })) || "A test is on its way.",
};

function draw(words) {
  const usual = isOn() ? "Push is on here, until you sign out." : "Be told of your turn, with the site closed.";
  status.textContent = words || usual;
  for (const button of card.querySelectorAll("[data-push]")) button.hidden = (button.dataset.push === "on") === isOn();
}

function whyNot(error) {
  if (Notification.permission === "denied") return "This browser blocks the site’s notifications. Allow them first.";
  return `Push is not on: ${error.message}.`;
}

card.addEventListener("click", async ({ target }) => {
  if (target.dataset.push) draw(await DEEDS[target.dataset.push]().catch(whyNot));
});
addEventListener("beforeinstallprompt", (event) => {
  install.hidden = false;
  install.onclick = () => event.prompt();
});
if (canPush) draw();
