import { render, type VNode } from "preact";
import { ignoreMisdirectedClicks } from "./browser/moved-controls.js";

export function mount(page: VNode): void {
  // Each form sends its own request, so the browser must not submit the form and leave the page.
  addEventListener("submit", (event) => event.preventDefault(), { capture: true });
  ignoreMisdirectedClicks();

  const root = document.querySelector("#app") ?? document.body;
  root.replaceChildren();
  render(page, root);
}
