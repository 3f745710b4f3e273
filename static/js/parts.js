// Replaces parts of a page, and keeps the reader's place in them: the focus, scrolling and what is unfolded.

// Reading a scroll position forces a layout, so only those that have moved are read.
const everScrolled = new WeakSet();
addEventListener("scroll", ({ target }) => everScrolled.add(target), { capture: true, passive: true });

export function keepPlace(root) {
  const unfolded = [...root.querySelectorAll("details[id]")].map(({ id, open }) => [id, open]);
  const strips = [...root.querySelectorAll(".strip[id]")].filter((strip) => everScrolled.has(strip));
  const scrolled = strips.map(({ id, scrollLeft, scrollTop }) => [id, scrollLeft, scrollTop]);
  const focused = document.activeElement;
  return () => {
    for (const [id, open] of unfolded) document.getElementById(id)?.toggleAttribute("open", open);
    for (const [id, left, top] of scrolled) document.getElementById(id)?.scrollTo(left, top);
    if (!focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
  };
}

export function replaceParts(root, parts) {
  const restore = keepPlace(root);
  for (const part of parts) {
    const old = document.getElementById(part.id);
    if (old && old.innerHTML !== part.innerHTML) old.replaceChildren(...part.childNodes);
  }
  restore();
}
