// A battle's panes. The tabs themselves are radio buttons, and need no script.
const battle = document.getElementById("battle");
const wide = matchMedia("(min-width: 56.01rem)");
const news = document.getElementById("news");
const tab = (name) => document.getElementById(`tab-${name}`);

const isShowing = (name) => tab(name).checked;

export function showTab(name) {
  tab(name).checked = true;
  settle();
}

function settle() {
  // Beside a wide screen's board there is always one of the others.
  if (wide.matches && isShowing("board")) tab("story").checked = true;
  if (isShowing("story")) news.textContent = "";
}

export function countNews(count) {
  if (count && !isShowing("story")) news.textContent = Number(news.textContent) + count;
}

// A link to a post opens the story there, unless it is the very post that calls for a move.
function followLink({ isFirst }) {
  const linked = document.getElementById(location.hash.slice(1));
  const isCall = isFirst && document.querySelector(".my-move") && linked?.matches("#unread, .post:last-child");
  if (linked?.closest("#story") && !isCall) showTab("story");
  if (linked?.closest("#sheets")) showInSheets(linked);
}

function showInSheets(section) {
  showTab("sheets");
  section.open = true;
  section.scrollIntoView();
}

battle.querySelector(".tab-bar").addEventListener("change", settle);
wide.addEventListener("change", settle);
addEventListener("hashchange", () => followLink({ isFirst: false }));
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a");
  for (const menu of document.querySelectorAll(".dropdown[open]")) menu.open = menu.contains(target) && !link;
  if (link?.hash && link.hash === location.hash) followLink({ isFirst: false });
  if (target.closest("#recap a")) showTab("story");
});
document.addEventListener("quoted", () => wide.matches || showTab("write"));
followLink({ isFirst: true });
settle();
