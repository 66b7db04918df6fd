// Hands a setup's link to the phone's share sheet, or else to the clipboard.

import { writeAddress } from "#shared/address.js";
import { publicLink } from "#shared/location.js";

/** @import { Setup } from "#shared/data.js" */

/**
 * Returns what to tell the reader, or "".
 * @param {Setup} setup
 */
export async function share(setup) {
  const url = publicLink("your-table.html", writeAddress(setup));
  if (!url) return "This page is a file on your device. It must be online to be shared.";
  try {
    if (navigator.share) {
      await navigator.share({ title: document.title, url });
      return "";
    }
    await navigator.clipboard.writeText(url);
    return "The link is copied.";
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    return cancelled ? "" : `This browser will not copy for you. The link is ${url}`;
  }
}
