// The Copy buttons. Each copies the text that stands before it.

const CONFIRM_MS = 2000;

export function start() {
  for (const button of document.querySelectorAll(".copyable button")) {
    const label = button.textContent;
    button.ariaLive = "polite";
    button.addEventListener("click", async () => {
      button.textContent = (await copy(button.previousElementSibling)) ? "Copied" : "Not copied";
      setTimeout(() => (button.textContent = label), CONFIRM_MS);
    });
  }
}

// A page that is served over plain http, as on a school's network, has no `clipboard`. If the older
// way fails too, the text is left selected, to be copied by hand.
async function copy(node) {
  try {
    await navigator.clipboard.writeText(node.textContent);
    return true;
  } catch {
    getSelection().selectAllChildren(node);
    return document.execCommand("copy");
  }
}
