// Shows a banner when the main thread is blocked, for example by a stalled synchronous
// download. No script runs then, but the compositor still animates opacity.

const BLOCKED_TIMEOUT_MS = 15_000;
const HEARTBEAT_MS = 5_000;
const ANIMATION_MS = 3_600_000;

/** @param {HTMLElement} banner becomes opaque unless the main thread rewinds the animation */
export function startWatchdog(banner) {
  // A keyframe and not a `delay`, since Chromium needs the main thread to end a delay.
  const revealAnimation = banner.animate(
    { opacity: [0, 1, 1], offset: [0, BLOCKED_TIMEOUT_MS / ANIMATION_MS, 1], easing: "step-end" },
    { duration: ANIMATION_MS, iterations: Infinity },
  );
  // Unlike a timer, this shares its clock with `revealAnimation`, even in a hidden tab.
  const heartbeat = new Animation(new KeyframeEffect(null, null, HEARTBEAT_MS));
  heartbeat.onfinish = () => {
    revealAnimation.currentTime = 0;
    heartbeat.play();
  };
  heartbeat.play();
}
