// The phone's dialogs. Each is about something, and closes itself if that changes meanwhile.

import { byId, say } from "../common/dom.js";
import { isUnlocked, latestScene, refuse, tap } from "./remote.js";

let open = null;

/** `subject(state)` gives the facts that the dialog shows or acts on. */
export function openDialog(id, subject) {
  const describe = () => JSON.stringify(subject(latestScene().state));
  open = { dialog: byId(id), describe, shown: describe() };
  open.dialog.showModal();
  showStaleInDialog();
}

/** A dialog hides all else, so the banner goes where the person is looking. */
export function showStaleInDialog() {
  const holder = open?.dialog.open ? open.dialog : document.body;
  if (byId("stale").parentElement !== holder) holder.prepend(byId("stale"));
}

export function closeIfOutdated() {
  if (!open?.dialog.open) return;
  if (!isUnlocked()) open.dialog.close();
  else if (!open.isSending && open.describe() !== open.shown) {
    open.dialog.close();
    refuse("The game changed while that was open, so nothing was sent. Look at the card first.");
  }
}

export const sendAndClose = (line, options) => commandAndClose({ line }, options);

/** Sends a command from the open dialog, and closes it if the command is taken. */
export async function commandAndClose(body, options) {
  const sender = open;
  sender.isSending = true; // The change that this makes is no surprise.
  const isTaken = await tap("/api/command", body, options);
  sender.isSending = false;
  if (isTaken) sender.dialog.close();
  closeIfOutdated();
  return isTaken;
}

/** Fills in a button's small print, which a screen reader gives after its label. */
export function sayWhom(id, whom) {
  say(byId(id).querySelector("small"), whom);
  byId(id).setAttribute("aria-description", whom || "");
}

export function onSubmit(id, handle) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handle(event);
  });
}

export const onClick = (id, handle) => byId(id).addEventListener("click", handle);

for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("close", showStaleInDialog);
for (const button of document.querySelectorAll("dialog .close")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
