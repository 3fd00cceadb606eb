import { notify, post } from "./page.js";

document.getElementById("scenario").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const reply = await post(`/api/encounters?${new URLSearchParams({ filename: file.name })}`, file);
  target.value = "";
  if (reply.error) notify(reply.error.message);
  else location.href = `/encounters/${reply.id}`;
});
