// Runs of routine notices, such as "X musters" and "X is ready", fold into one line so that the story stands out.
const NAMED = 2;

const leadOf = (post) => post.querySelector(".lead").firstChild.textContent.trim().replace(/\.$/, "");

function newRun(first) {
  const run = Object.assign(document.createElement("details"), { className: "run" });
  first.before(run);
  run.append(document.createElement("summary"), first);
  return run;
}

export function foldNotices(posts) {
  for (const post of posts.querySelectorAll(":scope > .routine")) {
    const before = post.previousElementSibling;
    if (!before?.matches(".routine, .run")) continue;
    const run = before.matches(".run") ? before : newRun(before);
    run.append(post);
    const leads = [...run.querySelectorAll(".post")].map(leadOf);
    const more = leads.length > NAMED ? [`${leads.length - NAMED} more`] : [];
    run.firstChild.textContent = [...leads.slice(-NAMED), ...more].join(" · ");
  }
}

export function scrollToPost(post, block) {
  post.closest(".run")?.setAttribute("open", "");
  post.scrollIntoView({ block });
}
