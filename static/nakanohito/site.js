document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter" || !(field instanceof HTMLTextAreaElement)) return;
  // Enter also confirms an input-method conversion, which Safari shows only by key code 229.
  if (event.isComposing || event.keyCode === 229) return;
  const plainEnterSends = field.hasAttribute("data-enter-sends") && !event.shiftKey;
  if (plainEnterSends || event.ctrlKey || event.metaKey) {
    event.preventDefault();
    field.form.requestSubmit();
  }
});

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(event.target)) menu.open = false;
  }
});

let toastTimer;
for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, () => {
    const toast = document.getElementById("request-failed");
    toast.hidden = false;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (toast.hidden = true), 4000);
  });
}
