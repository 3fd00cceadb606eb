// A live screen. The server sends the parts that changed (see `parts.py`), and this puts the page together again.

import { morph } from "./morph.js";
import { openSocket } from "./socket.js";

const ROOT = "screen";
const SLOT = "<!--slot-->";

/** Keeps `element` up to date from the socket at `path`. `onDrawn` is given each message that was drawn. */
export function keepLive(element, path, { onDrawn, ...handlers }) {
  let parts = new Map();

  function draw({ parts: html, children }) {
    const [changed, lists, kept] = [new Map(Object.entries(html)), new Map(Object.entries(children)), new Map()];
    const expand = (id) => {
      const part = { html: changed.get(id) ?? parts.get(id).html, children: lists.get(id) ?? parts.get(id)?.children };
      kept.set(id, part);
      return part.html.replace(SLOT, () => part.children.map(expand).join(""));
    };
    morph(element, expand(ROOT));
    parts = kept; // without those that are no longer on the screen
  }

  return openSocket(path, {
    ...handlers,
    onMessage(message) {
      if (message.go) location.replace(message.go);
      if (!message.parts) return;
      draw(message);
      onDrawn(message);
    },
  });
}
