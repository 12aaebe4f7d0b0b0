// Files to and from Python. Each request has a name, so that only the view that made it answers.
import { h } from "../../front/dom.js";
import { action } from "./parts.js";

export function request(ui, panel, what, data = {}) {
  const name = Math.random().toString(36).slice(2);
  ui.local.requests.add(name);
  ui.set({ request: name, requested: what, tooLarge: null });
  ui.send(panel, what, { ...data, request: name });
}

/** How this view's latest request to `panel` went, once Python has said. */
export function outcomeOf(ui, panel) {
  if (ui.local.tooLarge) return { failed: true, text: ui.local.tooLarge };
  const outcome = ui.state[panel].outcome;
  return outcome && outcome.request === ui.local.request ? outcome : null;
}

export function outcomeView(ui, panel) {
  const outcome = outcomeOf(ui, panel);
  ui.speak(panel, outcome?.text);
  return (
    outcome?.text && h("p", { class: "kt-outcome", "data-failed": outcome.failed }, outcome.text)
  );
}

export function saveOffered(ui, panel) {
  const file = ui.state[panel]?.download;
  if (!file || !ui.local.requests.delete(file.request)) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([file.text]));
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  ui.send(panel, "taken");
}

export function uploadAction(ui, label, panel, what) {
  const onchange = async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    const { maxBytes } = ui.state[panel];
    if (file.size > maxBytes) {
      ui.set({
        tooLarge: `That file is too large. The limit is ${maxBytes / 1e6} MB.`,
      });
    } else {
      // Years of progress would not fit into one message to the kernel as they are.
      const packed = new Response(file.stream().pipeThrough(new CompressionStream("deflate")));
      const bytes = new Uint8Array(await packed.arrayBuffer());
      const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
      request(ui, panel, what, { file: btoa(binary), packed: true });
    }
    target.value = ""; // So that the same file, once mended, can be chosen again.
  };
  return [
    action(label, ({ currentTarget }) => currentTarget.nextElementSibling.click()),
    h("input", { type: "file", hidden: true, onchange }),
  ];
}
