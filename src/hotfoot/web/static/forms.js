// Reading a form as JSON, and showing a refusal of it.

import { notify } from "./page.js";

export { commandOf as valuesOf } from "./fields.js";

/** Shows why what `source` sent was refused. With no `error`, it clears the last notice. */
export function showRefusal(error, _source) {
  notify(error?.message ?? "");
}
