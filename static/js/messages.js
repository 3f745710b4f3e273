// What the page has to say about a draft.
const BRIEF_MS = 5000;
const answer = () => document.getElementById("answer");

export function tell(words, { wrong = true, link, briefly = false } = {}) {
  const message = document.createElement("p");
  message.className = wrong ? "message error" : "message";
  message.role = wrong ? "alert" : "status";
  message.textContent = words;
  if (link) message.append(" ", Object.assign(document.createElement("a"), link));
  if (briefly) {
    message.classList.add("brief");
    setTimeout(() => message.remove(), BRIEF_MS);
  }
  answer()?.replaceChildren(message);
}

export const forgetMessage = () => answer()?.replaceChildren();
