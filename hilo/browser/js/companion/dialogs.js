// A dialog is a form with Save and Cancel. Nothing changes until it is saved.

import { ignoreRepeatOfTap } from "#companion/buttons.js";
import { byId } from "#shared/page.js";
import { Refusal } from "#shared/values.js";

/**
 * @param {string} formId
 * @param {() => void} save may throw a `Refusal`, which is shown, and keeps the dialog open
 */
export function openDialog(formId, save) {
  const form = byId(formId);
  const dialog = /** @type {HTMLDialogElement} */ (form.closest("dialog"));
  const refusal = /** @type {HTMLElement} */ (form.querySelector(".refusal"));
  refusal.textContent = "";
  form.onsubmit = (event) => {
    event.preventDefault();
    try {
      save();
      closeDialogs();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal.textContent = error.message;
    }
  };
  ignoreRepeatOfTap();
  dialog.showModal();
}

export function closeDialogs() {
  ignoreRepeatOfTap();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
