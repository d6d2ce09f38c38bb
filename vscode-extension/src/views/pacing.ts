import { setTimeout as sleep } from "node:timers/promises";

const PAUSE_MS = 400;

/** For work that each keystroke asks for: calls that come while it runs, or soon after, lead to one more run. */
export function oneAtATime(work: () => Promise<void>): () => Promise<void> {
  let wanted = false;
  let running = false;
  return async () => {
    wanted = true;
    if (running) {
      return;
    }
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
        await sleep(PAUSE_MS);
      }
    } finally {
      running = false;
    }
  };
}
