// Makes the button beside each command copy it. If the browser denies the use of the clipboard, the
// command is only selected, for the reader to copy.

for (const command of document.querySelectorAll(".command")) {
  const [code, button] = [command.querySelector("code"), command.querySelector("button")];
  if (!code || !button) continue;
  button.hidden = false;
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected";
    }
  });
  button.addEventListener("blur", () => { button.textContent = "Copy"; });
}
