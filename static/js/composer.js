// The composer posts without leaving the page. A post whose answer is lost is looked for, and never sent twice.
import { newId } from "./draft-store.js";
import { keeperOf } from "./drafts.js";
import { choose, named, same, setValues } from "./form-fields.js";
import { forgetMessage, tell } from "./messages.js";
import { getJson } from "./requests.js";

const LOOK_MS = 3000;
const NO_ANSWER = "The site did not answer, so your post may or may not have arrived. This page is checking. Your draft is kept, and Post will not send it twice.";

export function quoteInto(form, quote) {
  const { text, to } = form.elements;
  text.value += (text.value && "\n\n") + quote.text;
  if (quote.to.includes(",")) whisperToSeveral(form, quote.to.split(","));
  else if (quote.to) choose(to, quote.to);
  keeperOf(form).save();
  text.focus();
}

function whisperToSeveral(form, ids) {
  choose(form.elements.to, "several");
  setValues(form, "readers", ids);
}

// `onPosted` is given the address of each post that is known to have arrived.
export function watchComposer(form, onPosted) {
  const { text, orders, to, token } = form.elements;
  const boxes = [text, orders].filter(Boolean);
  const keeper = keeperOf(form);
  const written = () => boxes.map((box) => box.value);
  let submitter = null;

  // The draft remembers a sending until it is answered, even across a reload.
  const unanswered = () => keeper.draft.note;
  function remember(sending) {
    keeper.draft.note = sending;
    keeper.save();
  }

  function startAfresh(keptStory = "") {
    for (const box of boxes) box.value = box.defaultValue = "";
    if (!keptStory) to.value = "";
    for (const option of to.options) option.toggleAttribute("selected", false);
    // Who is speaking carries on to the next post, and is no draft.
    for (const name of named(form, "character")) name.defaultValue = name.value;
    for (const tick of ["speaker", "out_of_character", "readers"].flatMap((name) => named(form, name))) {
      tick.defaultChecked = tick.checked;
    }
    setValues(form, "next_speaker", [""]);
    token.value = newId();
    keeper.finish();
    text.value = keptStory;
    if (keptStory) keeper.save();
    form.dispatchEvent(new Event("cleared"));
  }

  function arrived({ url, editUrl }) {
    const sent = unanswered()?.written ?? written();
    const isChanged = !same(sent, written());
    const audience = to.value;
    startAfresh(sent[0] === text.value ? "" : text.value);
    if (text.value) to.value = audience;
    if (isChanged) {
      const link = { href: editUrl, textContent: "Edit its story" };
      const stand = sent[1] ? ", and its orders stand" : "";
      tell(`Your post had arrived, as you first sent it. What you changed afterwards was not posted${stand}.`, { wrong: false, link });
    } else {
      tell("Your post arrived, and the draft is cleared.", { wrong: false });
    }
    onPosted(url, { stay: true });
  }

  async function lookForPost() {
    const sending = unanswered();
    if (!sending || text.readOnly) return;
    const address = `${form.dataset.find}?${new URLSearchParams({ token: sending.token })}`;
    const post = await getJson(address);
    if (post?.url && sending === unanswered() && !text.readOnly) arrived(post);
  }

  function takeUpSending() {
    if (!unanswered()) return;
    token.value = unanswered().token;
    lookForPost();
  }

  form.addEventListener("submit", (event) => (submitter = event.submitter), true);
  const isPost = () => !submitter?.hasAttribute("formaction");
  const address = () => submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  form.addEventListener("htmx:configRequest", ({ detail }) => (detail.path = address()));
  form.addEventListener("htmx:beforeRequest", () => {
    for (const box of boxes) box.readOnly = true; // words typed while a post is on its way would be cleared with it
    if (isPost() && !unanswered()) remember({ token: token.value, written: written() });
  });

  form.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    for (const box of boxes) box.readOnly = false;
    const isOutage = [429, 503, 507].includes(xhr.status) && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    if (xhr.status === 401) return sendAsPage();
    if (xhr.status === 409) return arrived(JSON.parse(xhr.responseText));
    if (xhr.status === 422 && isPost()) remember(undefined);
    if (isOutage) tell(`${xhr.responseText} Your draft is kept, and Post will not send it twice.`);
    else if ([0, 502, 503, 504].includes(xhr.status)) tell(isPost() ? NO_ANSWER : "The site did not answer. Your draft is kept.");
    else if (xhr.status === 400) tell("Not posted: that is more than the site takes at once. A post can have 50,000 characters.");
    else if (xhr.status > 400 && xhr.status !== 422) tell(`Not posted (error ${xhr.status}). Your draft is kept: reload the page, and try again.`);
    if (xhr.status !== 204) document.getElementById("answer").scrollIntoView({ block: "nearest" });
  });

  // The page that answers asks for the password, and sends the post on.
  function sendAsPage() {
    form.action = address();
    HTMLFormElement.prototype.submit.call(form);
  }

  form.addEventListener("posted", ({ detail: { url } }) => {
    startAfresh();
    forgetMessage();
    onPosted(url, { stay: false });
  });

  // A question covers the whole page, so that a second tap on Post cannot answer it.
  const answer = document.getElementById("answer");
  function ask() {
    const question = answer.querySelector("dialog");
    question?.removeAttribute("open");
    question?.showModal();
  }
  answer.addEventListener("htmx:afterSwap", ask);
  answer.addEventListener("click", ({ target }) => target.closest("[data-dismiss]")?.closest("dialog").close());
  answer.addEventListener("close", ({ target }) => target.open || target.remove(), true);
  ask();

  form.addEventListener("draft-restored", takeUpSending);
  takeUpSending();
  setInterval(() => document.hidden || lookForPost(), LOOK_MS);
}
