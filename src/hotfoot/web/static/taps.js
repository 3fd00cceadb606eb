// The screen may change between the two taps of a double tap, and the second would then land on some other button.

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PX = 30;

/** Ignores a second tap on the spot where a button for which `acts` is true was just pressed. */
export function ignoreSecondTaps(acts) {
  let last;
  document.addEventListener(
    "click",
    (event) => {
      const { timeStamp: time, clientX: x, clientY: y } = event;
      if (last && time - last.time < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PX) {
        event.preventDefault();
        event.stopImmediatePropagation();
        return;
      }
      const button = event.target.closest("button");
      last = button && acts(button) && event.detail ? { time, x, y } : undefined;
    },
    { capture: true },
  );
}
