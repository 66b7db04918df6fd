// Keeps the screen awake. A browser may lack the means or refuse, as on a low battery, and it ends
// a lock whenever the page is hidden.

/** Null if no lock was given. @type {Promise<WakeLockSentinel | null | undefined>} */
let held = Promise.resolve(null);

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  // Each change waits for the one before, so that quick taps cannot take two locks.
  held = held
    .then(async (lock) => {
      if (wanted) return lock && !lock.released ? lock : navigator.wakeLock?.request("screen");
      await lock?.release();
      return null;
    })
    .catch(() => null);
}
