// Updates the page in place, so that focus, scrolling, open details and a half-typed number all survive.

import { localDates } from "./page.js";

// Whether a section is open is up to the person, once it is on the page. Only scripts set a style.
const OWN = ["open", "style"];

function matches(old, fresh) {
  return old.nodeName === fresh.nodeName && (old.id ?? "") === (fresh.id ?? "");
}

function morphNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.isEqualNode(fresh) || "filledLater" in old.dataset) return;
  for (const { name } of [...old.attributes]) {
    if (!OWN.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (!OWN.includes(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

function morphChildren(old, fresh) {
  const wanted = new Set([...fresh.children].map((child) => child.id));
  const keyed = new Map();
  for (const child of [...old.children].filter((child) => child.id)) {
    if (wanted.has(child.id)) keyed.set(child.id, child);
    else child.remove();
  }
  let cursor = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const twin = child.id ? keyed.get(child.id) : cursor;
    if (twin && matches(twin, child)) {
      // Skipping over blank text, rather than moving the twin, keeps its focus.
      while (cursor !== twin && cursor?.nodeType === Node.TEXT_NODE) {
        const text = cursor;
        cursor = cursor.nextSibling;
        text.remove();
      }
      if (twin === cursor) cursor = cursor.nextSibling;
      else old.insertBefore(twin, cursor);
      morphNode(twin, child);
    } else {
      old.insertBefore(child, cursor);
    }
  }
  while (cursor) {
    const extra = cursor;
    cursor = cursor.nextSibling;
    extra.remove();
  }
}

export function morph(element, html) {
  const focused = document.activeElement;
  const template = document.createElement("template");
  template.innerHTML = html;
  localDates(template.content);
  morphChildren(element, template.content);
  if (focused?.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
}
