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

document.addEventListener("keydown", (event) => {
  const menu = event.key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

let toastTimer;
function showToast(text) {
  const toast = document.getElementById("toast");
  toast.hidden = false;
  toast.textContent = text || toast.dataset.failed;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), 4000);
}

for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, (event) => {
    if (event.target.hasAttribute("data-quiet")) return;
    const { xhr } = event.detail;
    const saysWhy = xhr.status === 503 && xhr.getResponseHeader("Content-Type") === "application/json";
    showToast(saysWhy && JSON.parse(xhr.responseText).detail);
  });
}

// Where a browser can neither share nor copy, the link simply opens.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-share]");
  if (!link || !(navigator.share || navigator.clipboard)) return;
  event.preventDefault();
  if (navigator.share) {
    // Closing the share sheet rejects the promise.
    navigator.share({ url: link.href }).catch(() => {});
  } else {
    navigator.clipboard.writeText(link.href).then(
      () => showToast(link.dataset.share),
      () => location.assign(link.href),
    );
  }
});
