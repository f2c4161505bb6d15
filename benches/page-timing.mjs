// Times an action in the page, up to the frame that shows its whole result.

/** In the page: counts calls to the worker, so that `settle` knows when every answer is in. */
export function instrument() {
  let waiting = 0;
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      this.addEventListener("message", () => waiting--);
    }
    postMessage(...message) {
      waiting++;
      super.postMessage(...message);
    }
  };
  window.nextFrame = () => new Promise(requestAnimationFrame);
  window.settle = async (action) => {
    const start = performance.now();
    action();
    do {
      await window.nextFrame();
      await new Promise((painted) => setTimeout(painted));
    } while (waiting > 0);
    return performance.now() - start;
  };
}

export async function clicks(page, selector, indexes) {
  const times = [];
  for (const index of indexes) {
    const target = page.locator(selector).nth(index);
    times.push(await target.evaluate((element) => window.settle(() => element.click())));
  }
  return times;
}

/** Gives a field a value, as typing or choosing does. */
export function enter(page, selector, value) {
  return page.locator(selector).evaluate((field, value) => {
    const event = new Event(field.tagName === "SELECT" ? "change" : "input");
    return window.settle(() => Object.assign(field, { value }).dispatchEvent(event));
  }, value);
}
